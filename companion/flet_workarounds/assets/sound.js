// Plays the app's sounds, and speaks. Safari lets a page play later than the tap itself only through
// an AudioContext that a touch has woken, which Flet's own player does not keep.
//
// A sound is a clip's name, as "pair". Speech adds its words, as "de/turn-fox?Ann%20ist%20dran". The
// device says those if it has a voice for them, and the clip is for one that has none.
(() => {
  const LATE_MS = 1500; // a clip that arrives later than this would belong to another move
  const IDLE_MS = 15000;
  const NOVELTY = /com\.apple\.(speech\.synthesis\.voice|eloquence)/; // bells, whispers and robots
  const speech = window.speechSynthesis;
  const clips = new Map();
  let context = null;
  let playing = null; // it has `stop`, and keeps an utterance from being collected before its end
  let latest = 0;
  let idle;
  let stopped = false;
  let maySpeak = false;

  function clip(name) {
    if (!clips.has(name)) {
      const decoded = fetch(`sounds/${name}.mp3`)
        .then((reply) => reply.arrayBuffer())
        .then((bytes) => context.decodeAudioData(bytes))
        .catch(() => void clips.delete(name)); // the next use tries again
      clips.set(name, decoded);
    }
    return clips.get(name);
  }

  // Any other voice would send the players' names to its maker.
  const localVoices = () => (speech?.getVoices() ?? []).filter((voice) => voice.localService);
  const tagOf = (voice) => voice.lang.replaceAll("_", "-"); // Android writes "de_DE"

  function voiceFor(name) {
    const merit = (voice) => 2 * voice.default + navigator.languages.includes(tagOf(voice));
    return localVoices()
      .filter((voice) => name.startsWith(`${tagOf(voice).split("-")[0]}/`))
      .filter((voice) => !NOVELTY.test(voice.voiceURI))
      .sort((one, other) => merit(other) - merit(one))[0];
  }

  function utter(words, voice) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: tagOf(voice) });
    utterance.addEventListener("end", () => (maySpeak = true));
    speech.speak(utterance);
    return utterance;
  }

  // A running context drains the battery even in silence.
  function wake() {
    if (!context || stopped) return;
    if (context.state !== "running") context.resume().catch(() => {});
    clearTimeout(idle);
    idle = setTimeout(() => context.suspend(), IDLE_MS);
  }

  // iOS lets a page speak only once it has done so within a tap.
  function touched() {
    wake();
    if (!context || stopped || maySpeak || playing) return;
    const [voice] = localVoices();
    if (voice) utter("", voice);
  }
  for (const touch of ["pointerup", "touchend", "keydown"]) addEventListener(touch, touched, true);

  // An iPhone's silent switch mutes every type but "playback", which in turn pauses its music. So
  // that is the type only while a clip plays, and never for a touch or with the sound turned off.
  function setPlaying(sound) {
    playing = sound;
    if (navigator.audioSession) navigator.audioSession.type = sound ? "playback" : "auto";
  }

  function stop() {
    latest++;
    playing?.stop();
    setPlaying(null);
  }

  // Gives whether it was said.
  const say = (words, voice) => new Promise((done) => {
    setPlaying({ stop: () => speech.cancel() });
    playing.utterance = utter(words, voice);
    playing.utterance.addEventListener("end", () => done(true));
    playing.utterance.addEventListener("error", () => done(false));
  });

  async function playClip(name, turn) {
    const asked = performance.now();
    wake();
    const [buffer] = await Promise.all([clip(name), context.resume().catch(() => {})]);
    if (!buffer || turn !== latest || performance.now() - asked > LATE_MS) return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    setPlaying(source);
    source.start();
    await new Promise((done) => source.addEventListener("ended", done));
  }

  function load(names) {
    for (const name of names) if (!voiceFor(name)) clip(name);
  }

  async function play(sounds) {
    stop();
    const turn = latest;
    const named = sounds.map((sound) => sound.split("?"));
    load(named.map(([name]) => name));
    for (const [name, words] of named) {
      const voice = words && voiceFor(name);
      const said = voice && (await say(decodeURIComponent(words), voice));
      if (!said && turn === latest) await playClip(name, turn);
      if (turn !== latest) return;
    }
    setPlaying(null);
  }

  const soon = (work) => void setTimeout(() => {
    if (stopped) return;
    context ??= new AudioContext();
    work();
  });
  forPython.load = (...names) => soon(() => load(names));
  forPython.play = (...sounds) => soon(() => play(sounds));
  addEventListener("pagehide", stop); // speech outlasts its page
  addEventListener("app-stopped", () => {
    stopped = true;
    stop();
    context?.suspend();
  });
})();
