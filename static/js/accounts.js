// Copying a secret that is shown once, and asking before someone is removed.

const secret = document.querySelector("[data-secret]");
if (secret) {
  const [field, button] = secret.querySelectorAll("input, button");
  // A reload would otherwise send the form again, and make another.
  history.replaceState(null, "", secret.dataset.secret);
  field.focus();
  field.select();
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  });
}

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (confirm(form.dataset.confirm)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
