// The socket to the simulator. It reconnects by itself, and holds fresh input over a short gap.

const RETRY_MS = 400;
const STALE_MS = 5000; // an older click would surprise whoever made it

export function connect({ onMessage, onChange }) {
  let socket;
  let waiting = [];

  function flush() {
    waiting = waiting.filter(({ at }) => performance.now() - at < STALE_MS);
    if (socket.readyState !== WebSocket.OPEN) return;
    for (const { message } of waiting.splice(0)) socket.send(JSON.stringify(message));
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => {
      onChange(true);
      flush();
    };
    socket.onmessage = (event) => onMessage(JSON.parse(event.data));
    socket.onclose = () => {
      onChange(false);
      setTimeout(open, RETRY_MS);
    };
  }

  open();
  return (message) => {
    waiting.push({ message, at: performance.now() });
    flush();
  };
}
