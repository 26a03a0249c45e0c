// Passes the screens' calls to the card reader's worker, which lives only while it is in use.
const IDLE_MS = 5 * 60_000;
let worker = null;
let idle = null;
let queue = Promise.resolve();

function end() {
  worker?.terminate();
  worker = null;
}

/** Resolves to the reply, or to nothing if the reader cannot run. The next call tries afresh. */
export function read(request, frame) {
  queue = queue.then(async () => {
    clearTimeout(idle);
    worker ??= new Worker("reader-worker.js", { type: "module" });
    const reply = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data ?? undefined);
      worker.onerror = () => resolve();
      worker.postMessage({ request, frame }, frame ? [request.buffer, frame] : [request.buffer]);
    });
    idle = setTimeout(end, IDLE_MS);
    if (!reply) end();
    return reply;
  });
  return queue;
}

/** As `read`, with what the camera sees now, which Flutter would first make a JPEG of. */
export function readCamera(request) {
  const video = liveCamera(); // of camera.js
  if (!video) return undefined;
  try {
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    return read(request, canvas.transferToImageBitmap());
  } catch {
    return undefined;
  }
}
