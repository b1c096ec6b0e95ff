// Passes the board's requests to Python, and the answers back. See js/server.js.

export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.stopRelay?.();
  const send = (event) => setTriggerValue("request", event.detail);
  document.addEventListener("paifu:request", send);
  document.dispatchEvent(new CustomEvent("paifu:answer", { detail: data }));
  parentElement.stopRelay = () => document.removeEventListener("paifu:request", send);
  return parentElement.stopRelay;
}
