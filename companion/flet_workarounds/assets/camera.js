// Gives Python thumbnails of the live camera, for which Flet has no stream in a browser.
(() => {
  const FINER = 4; // not every browser averages when it shrinks a picture, so that is done here
  let video = null;
  let context = null;

  // Flutter attaches the element only while it is in sight.
  const play = HTMLMediaElement.prototype.play;
  HTMLMediaElement.prototype.play = function () {
    if (this.srcObject) video = this;
    return play.call(this);
  };

  /** The <video>, if it shows what the camera sees now. */
  window.liveCamera = () => {
    if (!video?.srcObject?.active) return null;
    if (!video.paused) return video.readyState >= video.HAVE_CURRENT_DATA ? video : null;
    video.play().catch(() => {}); // a browser pauses an element that is moved
    return null;
  };

  /** Its width, and its RGB pixels in Base64. */
  function thumbnail(longest) {
    if (!liveCamera()) return "";
    const sides = [video.videoWidth, video.videoHeight];
    const [width, height] = sides.map((side) => Math.round((side * longest) / Math.max(...sides)));
    // On the GPU, so that only the small copy is read back.
    context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: false });
    const { canvas } = context;
    if (canvas.width !== width * FINER || canvas.height !== height * FINER) {
      Object.assign(canvas, { width: width * FINER, height: height * FINER });
    }
    context.drawImage(video, 0, 0, canvas.width, canvas.height);
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const sums = new Uint16Array(width * height * 3);
    for (let y = 0, from = 0; y < height * FINER; y++) {
      const row = Math.floor(y / FINER) * width;
      for (let x = 0; x < width * FINER; x++, from += 4) {
        const to = 3 * (row + Math.floor(x / FINER));
        sums[to] += data[from];
        sums[to + 1] += data[from + 1];
        sums[to + 2] += data[from + 2];
      }
    }
    let pixels = "";
    for (const sum of sums) pixels += String.fromCharCode(Math.round(sum / FINER ** 2));
    return `${width} ${btoa(pixels)}`;
  }

  // Python cannot call a script, so it sets this preference, which is never stored. The text of an
  // error is all that Flet brings back.
  const setItem = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, value) {
    if (key !== "flutter.thumbnail") return setItem.call(this, key, value);
    throw `thumbnail ${thumbnail(Number(value))}`;
  };
})();
