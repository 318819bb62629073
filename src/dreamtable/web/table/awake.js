// Keeping the screen lit during play, when nobody may touch it for minutes.

/** A table that has been left, not played, lets the screen sleep after this long. */
const ABANDONED_MS = 45 * 60_000;

let playing = false;
let lastLine = 0;
let lastStirred = Date.now();
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

/**
 * Call after each drawing, which the connection's pings bring about even when nothing happens.
 * @param {boolean} inPlay
 * @param {number} [line] the number of the journal's latest
 */
export function stayAwake(inPlay, line = lastLine) {
  playing = inPlay;
  if (line !== lastLine) lastStirred = Date.now();
  lastLine = line;
  settle();
}

function stirred() {
  lastStirred = Date.now();
  settle();
}

function settle() {
  const wanted = playing && !document.hidden && Date.now() - lastStirred < ABANDONED_MS;
  if ("wakeLock" in navigator) holdLock(wanted);
  else playVideo(wanted);
}

/** @param {boolean} wanted */
function holdLock(wanted) {
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
  } else if (!lock) {
    // A low battery refuses it or takes it away. The next tap or move asks again.
    const lost = () => (lock === asked ? (lock = null) : null);
    /** @type {Promise<WakeLockSentinel | null>} */
    const asked = navigator.wakeLock.request("screen").then((held) => {
      held.onrelease = lost;
      return held;
    }, lost);
    lock = asked;
  }
}

/**
 * Plain HTTP has no wake lock, but browsers keep the screen on for a live video that is in view.
 * This one is a blank canvas, muted, so that it does not stop anyone's music.
 * @param {boolean} wanted
 */
function playVideo(wanted) {
  if (!wanted) return video?.pause();
  video ??= blankVideo();
  // In Low Power Mode iOS refuses until there is a tap, which comes here again.
  if (video.paused) video.play().catch(() => {});
}

function blankVideo() {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 2;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const blank = document.createElement("video");
  blank.className = "awake";
  blank.muted = blank.playsInline = true;
  blank.setAttribute("aria-hidden", "true");
  // WebKit counts a video only if it has a sound track, even a silent one.
  const silence = new AudioContext().createMediaStreamDestination().stream;
  blank.srcObject = new MediaStream([
    ...canvas.captureStream().getTracks(),
    ...silence.getTracks(),
  ]);
  // A canvas gives a frame only when it is drawn on.
  const paint = () => pen.fillRect(0, 0, 2, 2);
  blank.onplay = paint;
  setInterval(() => blank.paused || paint(), 5000);
  return document.body.appendChild(blank);
}

document.addEventListener("visibilitychange", stirred);
document.addEventListener("click", stirred);
