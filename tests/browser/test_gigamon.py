import json

from companion.exchange.game_file import read_game
from companion.games.gigamon import RULES, Elemon, Setup, events, play
from tests.browser.driver import ROOT

# Listens to all that the page sends to its loudspeaker.
LISTEN = """
const connect = AudioNode.prototype.connect, samples = new Float32Array(8192);
let meter;
AudioNode.prototype.connect = function (target) {
    connect.call(this, (meter ??= new AnalyserNode(this.context, {fftSize: samples.length})));
    return connect.call(this, target);
};
window.loudness = () => (meter?.getFloatTimeDomainData(samples), Math.max(...samples));
window.started = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
    const clip = {seconds: this.buffer.duration}, began = this.context.currentTime;
    this.onended = () => (clip.played = this.context.currentTime - began);
    started.push(clip);
    start.call(this);
};
window.buzzes = [];
navigator.vibrate = (pattern) => buzzes.push(pattern) > 0;
"""


def example_game():
    """Without its answers to the effects that the app does not ask about."""
    file = json.loads((ROOT / "examples/gigamon-lavamon.json").read_text())
    match, moves = read_game(file), file["events"]
    for index, entry in reversed(list(enumerate(match.entries))):
        if isinstance(pair := entry.event, events.Pair):
            offered = play.offered_pair(match.state_before(index), pair.player, pair.kind)
            if offered.declined:
                answered = bool(match.state_before(index + 1).firing)
                moves[index : index + 1 + answered] = [moves[index] | {"declined": True}]
            elif pair.kind is Elemon.HELIOMON and moves[index + 1]["type"] == "decline":
                moves[index + 1] = {"type": "use"}  # it has "No pair" and no "Skip"
    return file


def test_a_whole_game(serve, join, store):
    file = example_game()
    expected = read_game(file)
    phone = join(serve().link)
    phone.tap("New game of Gigamon")
    phone.seat(*file["players"])
    phone.tap("Start game")
    for number, (move, said) in enumerate(zip(file["events"], expected.log(), strict=True), 1):
        if move["type"] == "use":
            choose(phone, move, f"Undo: {said}")
        else:
            phone.tap(key_for(move))
        phone.sees(f"Undo: {said}")
        if move["type"] == "trade":
            phone.no_longer_sees("Tap to go on")
        assert len(store.matches.get(store.history.latest("gigamon")).entries) == number
    phone.sees("Ann wins", "First to three Gigamons", "pairs found", "Rematch")
    assert next(store.matches.every()).log() == expected.log()


def test_an_effect_is_heard_until_the_sound_is_turned_off(serve, join, store):
    match = store.matches.start(RULES, ["Ann", "Ben"], Setup())
    phone = join()
    page = phone.page
    page.add_init_script(LISTEN)
    phone.open(f"{serve().link}/game/{match.id}")
    mute, pair = phone.place_of("Turn the sound off"), phone.place_of("Pair of Lavamon")
    loaded = "performance.getEntriesByType('resource').filter((r) => /mp3/.test(r.name)).length"
    page.wait_for_function(f"{loaded} === 15")
    phone.touch(pair)
    page.wait_for_function("started.length === 2 && loudness() > 0.05 && buzzes.length === 1")
    phone.touch(mute)
    page.wait_for_function("started.every((clip) => 'played' in clip) && loudness() === 0")
    speech = max(page.evaluate("started"), key=lambda clip: clip["seconds"])
    assert 0 < speech["played"] < speech["seconds"] - 0.1
    phone.tap("Skip the effect", "No pair", "Pair of Aquamon")
    assert page.evaluate("[started.length, buzzes.length]") == [2, 1]


def key_for(move):
    kind = move.get("kind", "").title()
    return {
        "miss": "No pair",
        "pair": f"Pair of {kind}",
        "decline": "Skip the effect",
        "trade": f"{move.get('player')} trades three {kind}",
    }[move["type"]]


def choose(phone, use, done):
    """The app asks only for what has more than one answer."""
    answers = [f"Choose {use[step].title()}" for step in ("target", "kind", "give") if step in use]
    for answer in answers or ["No second pair"]:
        if not phone.has_button(done) and phone.has_button(answer):
            phone.tap(answer)
            phone.until_still()
