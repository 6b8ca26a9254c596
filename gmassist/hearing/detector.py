"""Finds the nearest voice in a room where other people are talking too.

Speech is whatever stands out from the room's recent sound, is not far below its own loudest moment,
and is pitched or sustained. Dice and other clatter are neither.
"""

from collections import deque
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from gmassist.hearing.audio import RATE, Samples

FRAME = 320  # samples
FRAME_SECONDS = FRAME / RATE


def frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


_WINDOW = np.hanning(2 * FRAME).astype(np.float32)
_FFT = 1024
_LOWEST_BIN = 100 * _FFT // RATE  # below it are hum and thumps
_PITCH_BINS = slice(70 * _FFT // RATE, 2000 * _FFT // RATE)
_PITCH_LAGS = slice(RATE // 400, RATE // 65)
_WINDOW_ECHO = np.correlate(_WINDOW, _WINDOW, "full")[2 * FRAME - 1 :][_PITCH_LAGS] / np.dot(_WINDOW, _WINDOW)
_PITCHED = 0.45  # of a frame's energy repeats one period later

_MEMORY = frames(6)
_WARM_UP = frames(0.9)
_ROOM_RISE = 1.5  # dB a second
_SILENCE = -75.0  # dB; no microphone is asked to hear less
_ABOVE_ROOM = (2.5, 10.0)  # dB; what speech must clear in a steady hum, and in other people's talk
_SWING = 5.0  # how far the room rises above its quiet level, for each dB that it falls below
_STEADY = 5.0  # dB from the room's quiet level to its ceiling
_ONSET = 2.0  # dB more, to begin
_BELOW_PEAK = (12.0, 27.0)  # dB; the least and the most that speech may fall below its loudest
NEARER = 9.0  # dB; a voice this much louder than another is someone else's
_ONSET_FRAMES = 3
_SUSTAINED = frames(0.1)  # a whisper has no pitch, but lasts longer than a click
_SUSTAINED_DIP = 10.0  # dB
_UNPITCHED_REACH = frames(0.3)  # "sixth" ends this long after its vowel
_GAP = frames(0.3)


@dataclass(frozen=True)
class Speech:
    """A stretch of speech, in frames since the detector began."""

    start: int
    end: int
    peak: float  # dB
    room: float  # dB


class VoiceDetector:
    def __init__(self) -> None:
        self.now = 0  # frames so far
        self.speech: Speech | None = None
        self._previous = np.zeros(FRAME, np.float32)
        self._levels: deque[float] = deque(maxlen=frames(20))
        self._recent: deque[float] = deque(maxlen=_MEMORY)
        self._room = _SILENCE  # its level when quiet
        self._ceiling = _SILENCE + _ABOVE_ROOM[1]  # and what it seldom exceeds
        self._voiced_run = 0
        self._last_voiced = 0
        self._held_below = _SILENCE
        self._settled = 0  # frames before this belong to speech that is dealt with

    def push(self, frame: Samples) -> None:
        power = np.abs(np.fft.rfft(np.concatenate([self._previous, frame]) * _WINDOW, _FFT)) ** 2
        level = float(10 * np.log10(power[_LOWEST_BIN:].sum() / (_FFT * 0.375 * FRAME) + 1e-10))
        self._previous = frame
        self.now += 1
        self._levels.append(level)
        self._follow_room(level)
        if self.speech and self.now < _WARM_UP and self.speech.peak < self._ceiling + _ONSET:
            self.speech = None  # it was the room, before the room was known

        bar = self._bar(self.speech.peak) if self.speech else self._ceiling + _ONSET
        if level > bar and (self._is_sustained(bar) or _has_pitch(power)):
            self._voiced_run += 1
            self._last_voiced = self.now
        else:
            self._voiced_run = 0
        if self.speech is None:
            if self._voiced_run >= _ONSET_FRAMES:
                self.speech = self._trace_back(max(self.levels(self.now - _ONSET_FRAMES, self.now)))
        elif level > self.speech.peak and self._voiced_run:
            speech = self._trace_back(level)
            self.speech = replace(speech, start=self.speech.start) if level < self._held_below else speech
        elif level > bar and self.now - self._last_voiced <= _UNPITCHED_REACH:
            self.speech = replace(self.speech, end=self.now, room=self._room)

    @property
    def hears_only_the_room(self) -> bool:
        pausing = self.speech is None or self.now - self.speech.end > _GAP
        return pausing and self._levels[-1] < self._ceiling

    @property
    def room_is_steady(self) -> bool:
        """A fan is; other people's talk is not."""
        return self._ceiling - self._room < _STEADY

    def stands_out(self, start: int, end: int) -> bool:
        """Whether these frames hold more than the room's own sound."""
        bar = max(self._ceiling, self.speech.peak - _BELOW_PEAK[1]) if self.speech else self._ceiling
        return max(self.levels(start, end), default=_SILENCE) > bar + _ONSET

    def hold(self) -> None:
        """Count what follows the pause as the same stretch, unless a much nearer voice speaks."""
        if self.speech:
            self._held_below = self.speech.peak + NEARER

    def split(self, frame: int) -> bool:
        """Drop the part of the stretch before the frame. False, with no change, if that is all of it."""
        if not self.speech:
            return False
        levels = self.levels(frame, self.speech.end)
        loud = [index for index, level in enumerate(levels) if level > self._bar(self.speech.peak)]
        if loud:
            self._settled, self._held_below = frame, _SILENCE
            self.speech = replace(self.speech, start=self.speech.end - len(levels) + loud[0], peak=max(levels))
        return bool(loud)

    def settle(self) -> None:
        """The speech so far is dealt with; what follows is a new stretch."""
        self._settled = self.now
        self._voiced_run = 0
        self._held_below = _SILENCE
        self.speech = None

    def levels(self, start: int, end: int) -> list[float]:
        first = self.now - len(self._levels)
        return [self._levels[index - first] for index in range(max(start, first), min(end, self.now))]

    def _is_sustained(self, bar: float) -> bool:
        levels = self.levels(self.now - _SUSTAINED, self.now)
        return min(levels) > max(bar, max(levels) - _SUSTAINED_DIP)

    def _follow_room(self, level: float) -> None:
        self._recent.append(level)
        if self.now < _WARM_UP // 4:  # a recording may begin in mid-speech
            return
        # Even steady talk has gaps, in which the room is heard.
        ranked = sorted(self._recent)
        lull, quiet = (max(ranked[len(ranked) // share], _SILENCE) for share in (25, 5))
        ceiling = quiet + min(max(_SWING * (quiet - lull), _ABOVE_ROOM[0]), _ABOVE_ROOM[1])
        rise = _ROOM_RISE * FRAME_SECONDS if self.now > _WARM_UP else inf
        self._room = min(quiet, self._room + rise)
        self._ceiling = min(ceiling, self._ceiling + 2 * rise)

    def _bar(self, peak: float) -> float:
        """The level that speech with this peak must reach."""
        least, most = _BELOW_PEAK
        return min(max(self._ceiling, peak - most), peak - least)

    def _trace_back(self, peak: float) -> Speech:
        """A louder voice raises the bar, so the murmur before it drops out of the stretch."""
        bar = self._bar(peak)
        start = self.now - 1
        for index, level in enumerate(reversed(self.levels(self._settled, self.now))):
            frame = self.now - 1 - index
            if start - frame > _GAP:
                break
            if level > bar:
                start = frame
        return Speech(start, self.now, peak, self._room)


def _has_pitch(power: Samples) -> bool:
    voiced = np.zeros_like(power)
    # Flattened, so that one resonance is not taken for a pitch.
    voiced[_PITCH_BINS] = power[_PITCH_BINS] ** 0.75
    echo = np.fft.irfft(voiced)
    return bool((echo[_PITCH_LAGS] / _WINDOW_ECHO).max() > _PITCHED * echo[0])
