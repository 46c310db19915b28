// Runs the Go program twice: in the page for moves, and in a worker for searches.

// A Refusal is the player's to put right. Any other error is a fault of the program.
export class Refusal extends Error {}

// A SearchFailure is a worker that has died or hung. The game itself is unharmed.
export class SearchFailure extends Error {}

const PATIENCE = { deal: 65_000, other: 16_000 }; // milliseconds; Go's own deadlines come first
const GRACE = 250; // for a search that is no longer wanted, since a new worker takes time too

let program, workerScript, worker;
let queue = Promise.resolve();

async function get(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

// start fetches all that the game will ever need, so nothing later waits for the network.
export async function start() {
  const [wasm, loader, script] = await Promise.all(["klondike.wasm", "wasm_exec.js", "worker.js"].map(get));
  workerScript = URL.createObjectURL(new Blob([loader, "\n", script], { type: "text/javascript" }));
  // Not compileStreaming, which depends on the host knowing the file's type.
  program = await WebAssembly.compile(wasm);
  const go = new Go();
  go.run(await WebAssembly.instantiate(program, go.importObject));
}

function unwrap({ result, refusal, fault } = { fault: "the program has stopped" }) {
  if (refusal) throw new Refusal(refusal);
  if (fault) throw new Error(fault);
  return JSON.parse(result);
}

export const presets = () => unwrap(klondikePresets("{}"));

export const readLink = link => unwrap(klondikeRead(JSON.stringify(link)));

export const dayOfDeal = link => unwrap(klondikeDay(JSON.stringify(link)));

// stats calls a method of Go's table.Stats.
export const stats = (method, argument = {}) => unwrap(globalThis["klondike" + method](JSON.stringify(argument)));

// peek returns a glance at a save, or null if it cannot be opened.
export function peek(save) {
  const reply = klondikePeek(JSON.stringify(save));
  return reply?.refusal ? null : unwrap(reply);
}

// play carries out a request at once, or throws.
export const play = request => unwrap(klondikePlay(JSON.stringify(request)));

// search resolves to the answer to a question, or to null once the signal has aborted.
// Questions are answered one at a time, in order.
export async function search(question, signal) {
  const turn = queue = queue.then(() => signal.aborted || askWorker(question, signal));
  const reply = await turn;
  if (signal.aborted) return null;
  if (reply.fault) throw new SearchFailure(reply.fault);
  return unwrap(reply);
}

// askWorker resolves to a reply, whatever happens. A worker that fails is replaced.
function askWorker(question, signal) {
  return new Promise(resolve => {
    const timers = [];
    const finish = reply => {
      timers.forEach(clearTimeout);
      signal.removeEventListener("abort", abandon);
      if (reply.fault) {
        worker?.terminate();
        worker = null;
      }
      resolve(reply);
    };
    const giveUp = (after, fault) => timers.push(setTimeout(finish, after, { fault }));
    const abandon = () => giveUp(GRACE, "it is not wanted");
    giveUp(PATIENCE[question.topic] ?? PATIENCE.other, "it gave no answer");
    signal.addEventListener("abort", abandon);
    try {
      if (!worker) {
        worker = new Worker(workerScript);
        worker.postMessage(program);
      }
      worker.onmessage = ({ data }) => finish(data);
      worker.onerror = worker.onmessageerror = event => {
        event.preventDefault();
        finish({ fault: event.message ?? "it could not be started" });
      };
      worker.postMessage(JSON.stringify(question));
    } catch (error) {
      finish({ fault: error.message });
    }
  });
}
