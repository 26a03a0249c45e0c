"""camera.js and sound.js on an empty page, with a phone's rules and a clock that the test moves."""

import pytest

from companion.flet_workarounds.web_client import SCRIPTS
from companion.launch import ASSETS

# It refuses a second open camera, names its lenses only once allowed, and prefers a wrong one.
PHONE = """
window.lenses = {
    front: ["camera2 1, facing front", "user"],
    wide: ["camera2 2, facing back", "environment"],
    macro: ["camera2 10, facing back", "environment"],
    main: ["camera2 0, facing back", "environment"],
};
Object.assign(window, { asked: 0, tracks: [], denied: false, stuck: false });
window.running = () => tracks.filter((track) => track.readyState === "live")
    .map((track) => `${track.getSettings().deviceId} ${track.getSettings().width}`);
navigator.mediaDevices.enumerateDevices = async () => Object.entries(tracks.length ? lenses : {})
    .map(([deviceId, [label, facing]]) =>
        ({ deviceId, label, getCapabilities: () => ({ facingMode: [facing] }) }));
navigator.mediaDevices.getUserMedia = async ({ video }) => {
    asked++;
    const deviceId = video.deviceId?.exact ?? (video.facingMode ? "wide" : "front");
    if (!lenses[deviceId]) throw new DOMException("", "OverconstrainedError");
    if (denied) throw new DOMException("", "NotAllowedError");
    if (running().length) throw new DOMException("", "NotReadableError");
    const stream = document.createElement("canvas").captureStream(), [track] = stream.getTracks();
    let { width } = video;
    track.getSettings = () => ({ deviceId, width });
    track.applyConstraints = async (wanted) => stuck || ({ width } = wanted);
    tracks.push(track);
    return stream;
};
// What Flutter does for each screen that shows the camera.
window.preview = async () => {
    const devices = navigator.mediaDevices, end = (stream) => stream.getTracks()[0].stop();
    end(await devices.getUserMedia({ video: true }));
    let video;
    for (const { deviceId } of await devices.enumerateDevices())
        end(await devices.getUserMedia({ video: (video = { deviceId: { exact: deviceId } }) }));
    const stream = await devices.getUserMedia({ video: { ...video, width: { ideal: 4096 } } });
    window.leave = () => end(stream);
};
"""
# Keeps, for each clip, the type of the audio session when it started.
IPHONE = """
navigator.audioSession = { type: "auto" };
window.clips = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
    clips.push(navigator.audioSession.type);
    window.context = this.context;
    start.call(this);
};
"""


@pytest.fixture
def page_with(join):
    def load(script, phone):
        page, address = join().page, "http://127.0.0.1/"
        html = f"<script>forPython = {{}}; {phone}; {(SCRIPTS / script).read_text()}</script>"
        page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.route(
            f"{address}sounds/**",
            lambda route: route.fulfill(path=ASSETS / route.request.url.removeprefix(address)),
        )
        page.goto(address)
        return page

    return load


def after(page, code, wait="00"):
    """The cameras that run, and how often one was asked for."""
    page.evaluate(f"async () => {{ {code} }}")
    page.clock.run_for(wait)
    return page.evaluate("[running(), asked]")


@pytest.fixture
def camera(page_with):
    page = page_with("camera.js", PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    return page


def test_one_stream_serves_a_game_and_rests_between_previews(camera):
    assert after(camera, "forPython.keepCamera('True'); await preview()") == [["main 4096"], 2]
    overlapping = "const old = leave; await preview(); old()"
    assert after(camera, overlapping, "20:00") == [["main 4096"], 2]
    assert after(camera, "leave()", "09:00") == [["main 320"], 2]
    assert not camera.evaluate("tracks.at(-1).enabled")
    assert after(camera, "await preview()", "20:00") == [["main 4096"], 2]
    assert camera.evaluate("tracks.at(-1).enabled")
    assert after(camera, "leave()", "11:00") == [[], 2]
    assert after(camera, "await preview(); leave()", "05") == [["main 320"], 3]
    assert after(camera, "forPython.keepCamera('False')", "01") == [[], 3]
    assert after(camera, "await preview()", "20:00") == [["main 4096"], 4]
    assert after(camera, "leave()", "05") == [[], 4]


def test_a_camera_that_fails_is_opened_anew(camera):
    after(camera, "forPython.keepCamera('True'); await preview(); leave()", "05")
    assert after(camera, "stuck = true; await preview()") == [["main 4096"], 3]
    taken_by_another_app = "MediaStreamTrack.prototype.stop.call(tracks.at(-1))"
    assert after(camera, f"{taken_by_another_app}; await preview()") == [["main 4096"], 4]
    mute = "Object.defineProperty(tracks.at(-1), 'muted', { value: true, configurable: true })"
    after(camera, f"{mute}; preview()")
    unmute = "delete tracks.at(-1).muted; tracks.at(-1).dispatchEvent(new Event('unmute'))"
    assert after(camera, unmute, "05") == [["main 4096"], 4]
    after(camera, f"{mute}; preview()")
    assert after(camera, "", "05") == [["main 4096"], 5]


def test_the_lens_is_remembered_until_it_has_gone(camera):
    after(camera, "await preview()")
    camera.reload()
    camera.evaluate("denied = true")
    refusal = camera.evaluate("preview().catch((error) => [error.name, asked])")
    assert refusal == ["NotAllowedError", 1]
    assert after(camera, "denied = false; await preview()") == [["main 4096"], 2]
    camera.reload()
    assert after(camera, "delete lenses.main; await preview()") == [["wide 4096"], 2]
    camera.reload()
    assert after(camera, "delete lenses.main; await preview()") == [["wide 4096"], 1]


@pytest.mark.parametrize("moment", ["await preview()", "preview().catch(() => {}); await 0"])
def test_a_page_that_has_stopped_turns_its_camera_off(camera, moment):
    assert after(camera, f"{moment}; dispatchEvent(new Event('app-stopped'))")[0] == []
    assert camera.evaluate("preview().catch((error) => error.name)") == "AbortError"


def test_only_a_playing_clip_overrides_the_silent_switch_and_pauses_music(page_with):
    page = page_with("sound.js", IPHONE)
    page.evaluate("forPython.load('pair'); forPython.play()")
    page.mouse.click(5, 5)
    assert page.evaluate("navigator.audioSession.type") == "auto"
    page.evaluate("forPython.play('pair')")
    page.wait_for_function("clips.length === 1 && navigator.audioSession.type === 'auto'")
    page.evaluate("forPython.play('en/how-trade')")
    page.wait_for_function("clips.length === 2")
    assert page.evaluate("clips") == ["playback"] * 2

    page.evaluate("dispatchEvent(new Event('app-stopped')); forPython.play('pair')")
    page.mouse.click(5, 5)
    page.wait_for_function("context.state === 'suspended'")
    assert page.evaluate("[clips.length, navigator.audioSession.type]") == [2, "auto"]


# It speaks only after it was asked to within a tap, as iOS does, and ends when the test says so.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class extends EventTarget {
    constructor(text) { super(); this.text = text; }
};
let allowed = false, speaking;
window.finish = (how) => speaking?.dispatchEvent(new Event(how));
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => [
        { voiceURI: "Cloud", lang: "de-DE", localService: false, default: true },
        { voiceURI: "Cloud", lang: "fr-FR", localService: false, default: false },
        { voiceURI: "Samantha", lang: "en-US", localService: true, default: true },
        { voiceURI: "com.apple.eloquence.Eddy", lang: "de-DE", localService: true, default: true },
        { voiceURI: "Anna", lang: "de_DE", localService: true, default: false },
    ],
    speak(utterance) {
        if (!(allowed ||= window.event?.type === "pointerup")) return;
        speaking = utterance;
        if (utterance.text) said.push(`${utterance.voice.voiceURI}: ${utterance.text}`);
        else setTimeout(() => utterance.dispatchEvent(new Event("end")));
    },
    cancel() { said.push("cancelled"); finish("error"); },
} });
"""


def test_a_local_voice_of_the_language_speaks_and_else_a_clip(page_with):
    page = page_with("sound.js", IPHONE + VOICES)
    page.evaluate("async () => { forPython.load(); await new Promise((go) => setTimeout(go)) }")
    page.mouse.click(5, 5)
    page.evaluate("forPython.play('miss', 'de/zapmon?Schau', 'de/turn-fox?J%C3%B6rg%3F%20Los')")
    page.wait_for_function("said.length === 1 && clips.length === 1")
    page.evaluate("finish('end')")
    page.evaluate("forPython.play('de/zapmon?Schau', 'de/turn-fox?Nie')")
    page.wait_for_function("said.length === 4")
    page.evaluate("forPython.play()")
    page.wait_for_function("said.length === 5 && navigator.audioSession.type === 'auto'")
    page.evaluate("forPython.play('fr/turn-fox?Ann')")
    page.wait_for_function("clips.length === 2")
    page.evaluate("forPython.play('en/turn-fox?Ann')")
    page.wait_for_function("said.length === 6")
    page.evaluate("finish('error')")
    page.wait_for_function("clips.length === 3")
    german = ["Anna: Schau", "Anna: Jörg? Los", "cancelled", "Anna: Schau", "cancelled"]
    assert page.evaluate("said") == [*german, "Samantha: Ann"]
