"""Turns the room down, pitch by pitch: a Wiener filter with the decision-directed estimate of speech."""

import numpy as np

from gmassist.hearing.audio import Samples
from gmassist.hearing.detector import FRAME, frames

_WINDOW = np.sqrt(np.hanning(2 * FRAME + 1)[:-1])
_LEAST_GAIN = 0.25  # taking out more distorts the voice
_SMOOTHING = 0.9
_MEMORY = frames(1)


class Denoiser:
    """Its output is one frame behind its input."""

    def __init__(self) -> None:
        self._previous = np.zeros(FRAME, np.float32)
        self._overlap = np.zeros(FRAME)
        self._room = np.full(FRAME + 1, 1e-12)  # power at each pitch
        self._voice = np.zeros(FRAME + 1)
        self._frames_of_room = 0

    def clean(self, frame: Samples, is_room: bool, room_is_steady: bool) -> Samples:
        """Only a steady sound is taken out: with talk, the filter does more harm than good."""
        spectrum = np.fft.rfft(np.concatenate([self._previous, frame]) * _WINDOW)
        power = np.abs(spectrum) ** 2 + 1e-12
        self._previous = frame
        if is_room:
            self._frames_of_room = min(self._frames_of_room + 1, _MEMORY)
            self._room += (power - self._room) / self._frames_of_room
        voice = _SMOOTHING * self._voice + (1 - _SMOOTHING) * np.maximum(power - self._room, 0)
        gain = np.maximum(voice / (voice + self._room), _LEAST_GAIN if room_is_steady else 1)
        self._voice = gain**2 * power
        sound = np.fft.irfft(spectrum * gain) * _WINDOW
        cleaned, self._overlap = self._overlap + sound[:FRAME], sound[FRAME:]
        return cleaned.astype(np.float32)
