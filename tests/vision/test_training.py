"""The whole pipeline, for a few steps. `.ci/run` installs what it needs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from vision.networks import MODELS, Network, outputs
from vision.networks.crops import Pyramid, classifier_input
from vision.networks.poses import Pose, Poses
from vision.reader import read_cards

pytest.importorskip("torch")

ROOT = Path(__file__).parents[2]
FONTS = ["Roboto-Bold.ttf", "DejaVuSans.ttf", "NotoColorEmoji.ttf", "fontawesome-webfont.ttf"]
PICTURES = ["portraits/all", "stamps", "usr/share/openclipart/png/animals"]


def run(*arguments):
    done = subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def work(tmp_path):
    """With the project's own font and pictures in the places of those that are fetched."""
    materials = tmp_path / "materials"
    for folder in ("usr/share/fonts", "backgrounds", *PICTURES):
        (materials / folder).mkdir(parents=True)
    for name in FONTS:
        shutil.copy(ROOT / "assets/fonts/Manrope-Medium.ttf", materials / "usr/share/fonts" / name)
    (materials / "fonts.json").write_text(json.dumps([f"usr/share/fonts/{FONTS[0]}"]))
    for folder in PICTURES:
        shutil.copy(ROOT / "assets/emblems/red.png", materials / folder)
    cv2.imwrite(str(materials / "backgrounds/a.jpg"), cv2.imread(str(ROOT / "assets/splash.png")))
    return tmp_path


def test_training_goes_on_from_the_shipped_networks_and_resumes(work, pile):
    command = "vision.training", work, "--scale=0.001", "--start", MODELS, "--models", work / "new"
    assert run(*command).count("\n") == 3  # each network reports its one checkpoint
    trained = {path.name: path.read_bytes() for path in (work / "new").iterdir()}
    assert trained.keys() == {path.name for path in MODELS.iterdir()}
    assert all(trained[name] != (MODELS / name).read_bytes() for name in trained)

    cards = read_cards(pile)
    crops = Pyramid(pile.pixels).crops(Poses.of(Pose(c.x, c.y, c.size, c.angle) for c in cards))
    answers = Network(work / "new/classifier.onnx")(classifier_input(crops))
    assert answers[:, outputs.CLASS].argmax(axis=1).tolist() == [card.value for card in cards]
    finds = Network(work / "new/finder.onnx")(np.zeros((1, 3, 64, 96)))
    assert finds.shape == (1, 8, 8, 12)

    assert run(*command) == ""
    assert {path.name: path.read_bytes() for path in (work / "new").iterdir()} == trained
    assert '"on a card":' in run("vision.training.doubt", work, "3")
