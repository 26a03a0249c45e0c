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
      worker.postMessage({ request, frame }, frame ? [request.buffer, frame.data.buffer] : [request.buffer]);
    });
    idle = setTimeout(end, IDLE_MS);
    if (!reply) end();
    return reply;
  });
  return queue;
}

/** As `read`, with what the camera sees now, which Flutter would first make a JPEG of. */
export async function readCamera(request) {
  const video = liveCamera(); // of camera.js
  const frame = video && (await copied(video).catch(() => drawn(video)).catch(() => null));
  return frame ? read(request, frame) : undefined;
}

/** RGBA, several times quicker than through a canvas. Few browsers can, and none turns a frame. */
async function copied(video) {
  const { videoWidth: width, videoHeight: height } = video;
  const [frame, as] = [new VideoFrame(video), { format: "RGBX" }];
  try {
    const plain = frame.rotation === 0 && !frame.flip && frame.visibleRect.width === width;
    if (!plain || frame.allocationSize(as) !== width * height * 4) throw new Error("Not this frame");
    const data = new Uint8Array(width * height * 4);
    await frame.copyTo(data, as);
    return { width, height, data };
  } finally {
    frame.close();
  }
}

function drawn(video) {
  const { videoWidth: width, videoHeight: height } = video;
  const context = new OffscreenCanvas(width, height).getContext("2d", { alpha: false });
  context.drawImage(video, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  context.canvas.width = 0; // Safari frees a canvas late, and allows few large ones
  return { width, height, data };
}
