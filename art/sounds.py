"""Renders the spoken clips whose sentence has changed: python -m art.sounds [CHIME...]

It needs `pip install piper-tts huggingface_hub soundfile`, and `pico2wave` from Debian's
libttspico-utils. The app does not. art/spoken.json holds the sentence of each clip.
"""

import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from companion.language import LANGUAGES, translate
from companion.ui.gigamon import speech

SOUNDS = Path(__file__).parents[1] / "assets/sounds"
SPOKEN = Path(__file__).with_name("spoken.json")
RATE = 22050
PIPER_VOICES = {"en": "en/en_GB/cori/high/en_GB-cori-high.onnx"}  # in rhasspy/piper-voices
PICO_VOICES = {"de": "de-DE", "fr": "fr-FR"}
# Each note is its start in seconds, its MIDI pitch, and how long it rings.
CHIMES = {
    "pair": [(0, 79, 0.3), (0.11, 84, 0.5)],
    "miss": [(0, 69, 0.2), (0.13, 65, 0.35)],
    "trade": [
        *((0.3 + 0.07 * n, pitch, 0.3) for n, pitch in enumerate([67, 69, 72, 74, 76, 79, 81, 84])),
        *((1, pitch, 1.3) for pitch in (60, 72, 76, 79, 88)),
        (1.3, 91, 0.6),
        (1.42, 96, 0.8),
    ],
    "win": [
        *((0.16 * n, pitch, 0.4) for n, pitch in enumerate([72, 76, 79, 76, 81, 79])),
        *((1.05, pitch, 0.5) for pitch in (65, 77, 81)),
        *((1.37, pitch, 0.5) for pitch in (67, 79, 86)),
        *((1.7, pitch, 1.5) for pitch in (60, 72, 79, 84, 88)),
        *((2 + 0.09 * n, pitch, 0.5) for n, pitch in enumerate([91, 93, 96, 100])),
    ],
}


def bell(pitch, seconds):
    time = np.arange(round(RATE * seconds)) / RATE
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    partials = [(n, level) for n, level in ((1, 1), (2, 0.3), (4, 0.12)) if n * hertz < RATE / 2]
    wave = sum(
        level * np.sin(2 * np.pi * n * hertz * time) * np.exp(-4 * n**0.5 * time / seconds)
        for n, level in partials
    )
    return wave * np.minimum(1, time / 0.004) * np.minimum(1, (seconds - time) / 0.05)  # no clicks


def chime(notes):
    wave = np.zeros(round(RATE * (max(start + length for start, _, length in notes) + 0.05)))
    for start, pitch, length in notes:
        note, first = bell(pitch, length), round(RATE * start)
        wave[first : first + len(note)] += note
    return wave


def write(name, wave, peak, rate=RATE):
    """As MP3, which every browser decodes."""
    target = SOUNDS / f"{name}.mp3"
    target.parent.mkdir(parents=True, exist_ok=True)
    wave = wave * peak / np.abs(wave).max()
    soundfile.write(target, wave, rate, compression_level=0.8, bitrate_mode="VARIABLE")


@cache
def piper_voice(path):
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    files = [hf_hub_download("rhasspy/piper-voices", path + ending) for ending in ("", ".json")]
    return PiperVoice.load(*files)


def by_piper(words, path):
    from piper import SynthesisConfig

    voice, parts = piper_voice(path), []
    for sentence in voice.synthesize(words, SynthesisConfig(length_scale=1.08)):
        parts += [sentence.audio_float_array, np.zeros(RATE // 5)]
    return np.concatenate(parts), voice.config.sample_rate


def by_pico(words, voice):
    slowly = f'<speed level="92"><volume level="70">{" ".join(words.split())}</volume></speed>'
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "speech.wav")
        subprocess.run(["pico2wave", "--lang", voice, "--wave", file, slowly], check=True)
        return soundfile.read(file)


def speak(name, words):
    language = name.partition("/")[0]
    if language in PIPER_VOICES:
        wave, rate = by_piper(words, PIPER_VOICES[language])
    else:
        wave, rate = by_pico(words, PICO_VOICES[language])
    write(name, wave, 0.9, rate)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        write(name, chime(CHIMES[name]), 0.35 if name == "miss" else 0.6)
    rendered = json.loads(SPOKEN.read_text("utf-8"))
    wanted = {
        f"{language}/{name}": translate(message, language)
        for language in LANGUAGES
        for name, message in speech.clips().items()
    }
    for name, words in wanted.items():
        if rendered.get(name) != words:
            speak(name, words)
    SPOKEN.write_text(json.dumps(wanted, ensure_ascii=False, indent=1) + "\n", "utf-8")
