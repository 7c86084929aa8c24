// A reviewer's pairs: those in hand, and those done. Every move takes effect here at once, and is saved behind it.
import { getJson } from "../request.js";
import { Outbox } from "./outbox.js";

const REFILL_BELOW = 15;

export class Deck {
  hand = [];
  done = [];
  refusals = [];
  // What the server last said: how many pairs are left, skipped and lacking from the sample, and the rule's version.
  stock = {};
  dealing = false;
  exhausted = false;
  waitsForSaves = false;
  dealFailure = null;

  constructor({ url, mode, section }, changed) {
    Object.assign(this, { url, changed, scope: { mode, section } });
    this.outbox = new Outbox(() => {
      // A save got through, so fetching pairs is worth another try.
      if (!this.outbox.failure) this.dealFailure = null;
      this.#moved();
    });
  }

  get judged() {
    return this.done.filter((move) => move.verdict);
  }

  /** Save a verdict on the top card. Without one, skip it. */
  play(verdict) {
    const card = this.hand.shift();
    if (!card) return;
    const move = { card, verdict };
    move.job = this.#job(card, verdict ? "answer" : "skip", {
      fields: verdict,
      saved: ({ html, ...stock }) => {
        move.html = html;
        Object.assign(this.stock, stock);
      },
      refused: (error) => {
        this.done = this.done.filter((other) => other !== move);
        this.refusals.push({ card, verdict, error });
      },
    });
    this.done.push(move);
    this.outbox.add(move.job);
    // A verdict can bring another pair into the queue.
    if (!this.hand.length) this.exhausted = false;
    this.#moved();
  }

  undo() {
    const move = this.done.pop();
    if (!move) return;
    const card = { ...move.card, reason: move.verdict?.reason };
    this.hand = [card, ...this.hand.filter((other) => other.pair !== card.pair)];
    if (!this.outbox.recall(move.job)) {
      const saved = (stock) => Object.assign(this.stock, stock);
      this.outbox.add(this.#job(card, "undo", { saved, refused: (error) => this.refusals.push({ card, error }) }));
    }
    this.#moved();
  }

  /** Hand the pairs back as the page closes, so that colleagues need not wait for them. */
  release(csrfmiddlewaretoken) {
    navigator.sendBeacon(this.url, new URLSearchParams({ ...this.scope, count: 0, csrfmiddlewaretoken }));
  }

  async deal(extra = {}) {
    if (this.dealing) return;
    Object.assign(this, { dealing: true, exhausted: false, dealFailure: null });
    this.changed();
    const held = [...this.hand, ...this.outbox.jobs.map((job) => job.card)];
    const body = new URLSearchParams({ ...this.scope, ...extra });
    if (held.length) body.set("held", held.map((card) => card.turn).join());
    try {
      const { cards, ...stock } = await getJson(this.url, { body, reads: true });
      // An undo may have brought one of these back in the meantime.
      const known = new Set([...this.hand, ...this.outbox.jobs.map((job) => job.card)].map((card) => card.pair));
      this.hand.push(...cards.filter((card) => !known.has(card.pair)));
      // With a card still out, the end is not certain: ask once more when it has been saved.
      Object.assign(this, { stock, exhausted: !cards.length && (!held.length || this.hand.length > 0) });
      this.waitsForSaves = !cards.length;
    } catch (error) {
      this.dealFailure = error;
    }
    this.dealing = false;
    this.#moved();
  }

  #job(card, verb, more) {
    return { card, url: `${this.url}${card.turn}/${verb}/`, ...more };
  }

  #moved() {
    const waits = this.exhausted || this.dealFailure || (this.waitsForSaves && this.outbox.jobs.length);
    if (this.hand.length < REFILL_BELOW && !waits) this.deal();
    this.changed();
  }
}
