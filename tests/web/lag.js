// A slow network: what a socket sends and gets is `lag.ms` late each way, and stays in order.
// Commands of the type `lag.held.type` alone are overtaken, until `lag.held.resolve()`.
window.lag = { ms: 0, sent: [] };
{
  const delay = () => {
    let queue = Promise.resolve();
    return (action) => {
      const due = new Promise((arrive) => (lag.ms ? setTimeout(arrive, lag.ms) : arrive()));
      queue = queue.then(() => due).then(action);
    };
  };
  window.WebSocket = class extends WebSocket {
    #up = delay();
    #down = delay();

    send(text) {
      const command = JSON.parse(text);
      lag.sent.push(command);
      lag.onsend?.(command);
      const send = () => this.#up(() => super.send(text));
      if (command.type === lag.held?.type) lag.held.promise.then(send);
      else send();
    }

    set onmessage(receive) {
      super.onmessage = receive && ((message) => this.#down(() => receive(message)));
    }
  };
}
