// Answers questions away from the page. engine.js runs it after wasm_exec.js, and
// its first message is the compiled program.

let started;

onmessage = async ({ data }) => {
  const fail = error => postMessage({ fault: String(error) });
  if (!started) {
    const go = new Go();
    started = WebAssembly.instantiate(data, go.importObject).then(instance => void go.run(instance).catch(fail));
    return;
  }
  try {
    await started;
    // A program that runs out of memory exits, and returns nothing.
    postMessage(klondikeSearch(data) ?? { fault: "it has stopped, perhaps for want of memory" });
  } catch (error) {
    fail(error);
  }
};
