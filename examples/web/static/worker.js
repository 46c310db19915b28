// Answers questions away from the page. The first message is the compiled program.

importScripts("wasm_exec.js");

let started;

onmessage = async ({ data }) => {
  try {
    if (started) {
      await started;
      postMessage(klondikeSearch(data));
      return;
    }
    const go = new Go();
    started = WebAssembly.instantiate(data, go.importObject).then(instance => void go.run(instance));
  } catch (error) {
    reportError(error); // to the page's onerror, which replaces this worker
  }
};
