// Asking Python for something, by way of ../relay.js.

const PATIENCE_MS = 60000;
let lastRequest = Promise.resolve();

/** Resolves to the answer, which may be `{error}`. The relay carries one request at a time. */
export function askServer(request) {
  lastRequest = lastRequest.then(() => exchange({ ...request, id: Math.random().toString(36) }));
  return lastRequest;
}

function exchange(request) {
  return new Promise((resolve) => {
    const send = () => document.dispatchEvent(new CustomEvent("paifu:request", { detail: request }));
    const finish = (answer) => {
      clearTimeout(timer);
      document.removeEventListener("paifu:answer", listen);
      resolve(answer);
    };
    // A relay that has only just started announces itself with no answer, and has missed ours.
    const listen = ({ detail }) => (detail?.id ? detail.id === request.id && finish(detail) : send());
    const timer = setTimeout(finish, PATIENCE_MS, { error: "Paifu did not answer. Is it running?" });
    document.addEventListener("paifu:answer", listen);
    send();
  });
}
