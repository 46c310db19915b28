// Runs the Go program twice: in the page for moves, and in a worker for searches.

let program, worker, abandon;

export async function start() {
  const response = await fetch("klondike.wasm");
  if (!response.ok) throw new Error(`klondike.wasm: ${response.status} ${response.statusText}`);
  // Not compileStreaming, which depends on the host knowing the file's type.
  program = await WebAssembly.compile(await response.arrayBuffer());
  const go = new Go();
  go.run(await WebAssembly.instantiate(program, go.importObject));
}

function unwrap({ result, error }) {
  if (error) throw new Error(error);
  return JSON.parse(result);
}

// play carries out a request at once, or throws the reason why not.
export const play = request => unwrap(klondikePlay(JSON.stringify(request)));

// search resolves to the answer to a question, or to null if it was cancelled.
export function search(question) {
  cancel();
  if (!worker) {
    worker = new Worker("worker.js");
    worker.postMessage(program);
  }
  return new Promise(resolve => {
    abandon = () => resolve(null);
    worker.onmessage = ({ data }) => {
      abandon = null;
      resolve(data);
    };
    worker.onerror = () => {
      resolve({ error: "the search could not be run" });
      cancel();
    };
    worker.postMessage(JSON.stringify(question));
  }).then(reply => reply && unwrap(reply));
}

// cancel ends any search, so that no answer arrives for a position that is gone.
export function cancel() {
  if (!abandon) return;
  worker.onmessage = null;
  worker.terminate();
  abandon();
  worker = abandon = null;
}
