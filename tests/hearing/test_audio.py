import numpy as np
import pytest

from gmassist.hearing.audio import RATE, Resampler, decibels
from gmassist.hearing.detector import FRAME, FRAME_SECONDS, VoiceDetector
from tests.audio_rig import scene, speech


def tone(pitch, rate):
    return np.sin(2 * np.pi * pitch * np.arange(rate) / rate).astype(np.float32)


@pytest.mark.parametrize("rate", [8000, 11025, 22050, 44100, 48000, 96000])
def test_a_tone_survives_resampling_in_uneven_blocks(rate):
    resampler = Resampler(rate)
    blocks = np.split(tone(1000, rate), [1, 2, 2, 50, 1333, 1334, 5000])
    converted = np.concatenate([resampler.convert(block) for block in blocks])
    assert RATE - 40 < len(converted) <= RATE
    assert np.abs(converted - tone(1000, RATE)[: len(converted)])[100:].max() < 0.01


def test_what_is_too_high_to_keep_is_not_folded_down():
    assert decibels(Resampler(48000).convert(tone(11000, 48000))[100:]) < -50


def detect(samples):
    """Where the speech is, in seconds."""
    detector = VoiceDetector()
    for frame in samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME):
        detector.push(frame)
    found = detector.speech
    return found and (found.start * FRAME_SECONDS, found.end * FRAME_SECONDS)


def rattle(seconds):
    """Dice on a table: sharp, fading clicks."""
    random = np.random.default_rng(1)
    click = np.exp(-np.arange(RATE // 12) / 150)
    return np.concatenate([0.4 * click * random.normal(size=len(click)) for _ in range(round(seconds * 12))])


@pytest.mark.parametrize("gain", [1, 0.03])
def test_speech_is_found_at_any_level(gain):
    length = len(speech("roll two d six")) / RATE
    assert detect(gain * scene(1, "roll two d six", 1)) == pytest.approx((1, 1 + length), abs=0.12)


def test_the_near_voice_is_told_from_talk_across_the_room():
    near = scene(2, "the guard takes nine", 1.5)
    far = [speech("we could go round by the river and wait until morning comes", v) for v in ("slt", "awb")]
    heard = near + 0.08 * sum(np.resize(voice, len(near)) for voice in far)
    assert detect(heard) == pytest.approx((2, len(near) / RATE - 1.5), abs=0.25)


def test_dice_are_not_speech_and_do_not_prolong_it():
    assert detect(scene(1, rattle(1), 1)) is None
    _, end = detect(scene(1, "next turn", rattle(2)))
    assert end < 1 + len(speech("next turn")) / RATE + 0.4
