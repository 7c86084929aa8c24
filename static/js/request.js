// Talking to the server. Every failure becomes an Error whose message a person can read.

// The cookie comes first, since signing in again in another tab replaces the token that this page came with.
export const csrfToken = () =>
  document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.querySelector("meta[name=csrf-token]").content;

/**
 * GET, or POST when there is a body. A write whose answer got lost is sent again, and counts once; one that only `reads`
 * need not. `whole` asks for the page that a browser would get, where a script would get a part of it or JSON.
 */
export async function request(url, { body, signal, reads = false, whole = false } = {}) {
  const headers = whole ? {} : { "X-Requested-With": "fetch" };
  if (body) {
    headers["X-CSRFToken"] = csrfToken();
    if (!reads) headers["Idempotency-Key"] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
  const send = () => fetch(url, { method: body ? "POST" : "GET", headers, body, signal, cache: "no-store" });
  let response;
  try {
    response = await send().catch(send);
  } catch (error) {
    throw signal?.aborted ? error : new Error("The server cannot be reached. Try again in a moment.");
  }
  if (response.redirected && new URL(response.url).searchParams.has("next")) {
    throw new Error("You are signed out. Sign in again in another tab, then try again.");
  }
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    const message = problem.detail ?? `The server answered “${response.status} ${response.statusText}”.`;
    throw Object.assign(new Error(message), { status: response.status });
  }
  return response;
}

export const getJson = async (url, options) => (await request(url, options)).json();
export const getHtml = async (url, options) => (await request(url, options)).text();
