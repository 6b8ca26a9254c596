"""One utterance, rendered and played by a child process of its own.

A pyttsx3 engine cannot be used twice, and killing the child is the one sure way to stop a voice.
"""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gmassist.errors import Unavailable
from gmassist.hearing import devices
from gmassist.hearing.child import Child, Pipe

FAILURE = "The voice stopped working. Choose another voice or speaker."
_RENDER_SECONDS = 10
_SILENCE = 0.003  # of full scale


@dataclass(frozen=True)
class Request:
    text: str
    voice: str
    rate: int
    speaker: str
    scratch: Path  # a file to render into


def voices() -> list[str]:
    """The system's voices, English first. Call it off the window's thread. Raises `Unavailable`."""
    with Child(_send_voices, failure="The system's voices cannot be listed. The default may work.") as child:
        return list(child.receive())


def speak_once(pipe: Pipe) -> None:
    """Get ready, wait for a `Request`, answer with the sound's length in seconds, play, and answer again."""
    import numpy as np
    import soundfile

    from gmassist.hearing.audio import resample

    engine = _engine()
    portaudio = devices.portaudio()
    devices.find("output", "")
    pipe.send("ready")

    request: Request = pipe.recv()
    device = devices.find("output", request.speaker)
    _render(engine, request)
    samples, rate = soundfile.read(request.scratch, dtype="float32", always_2d=True)
    request.scratch.unlink()
    audible = np.flatnonzero(np.abs(samples[:, 0]) > _SILENCE)
    if not audible.size:
        pipe.send(0.0)
        pipe.send("played")
        return
    # Voices pad their speech with silence, during which the app would be deaf for nothing.
    device_rate = int(device["default_samplerate"])
    sound = resample(samples[audible[0] : audible[-1] + 1, 0], rate, device_rate)
    with portaudio.OutputStream(device_rate, device=device["index"], channels=1, dtype="float32") as stream:
        pipe.send(len(sound) / device_rate)
        stream.write(sound)
        stream.write(np.zeros(int(stream.latency * device_rate), "float32"))  # some drivers drop the tail
    pipe.send("played")


def _engine() -> Any:
    try:
        import pyttsx3

        return pyttsx3.init()
    except Exception as error:  # each system's driver has its own
        raise Unavailable(
            "No voice is installed. Add one to the system (Debian, Ubuntu: sudo apt install espeak-ng)."
        ) from error


def _render(engine: Any, request: Request) -> None:
    if request.voice:
        chosen = [voice.id for voice in engine.getProperty("voices") if voice.name == request.voice]
        if not chosen:
            raise Unavailable(f'The voice "{request.voice}" is not installed. Choose another.')
        engine.setProperty("voice", chosen[0])
    engine.setProperty("rate", request.rate)
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.save_to_file(request.text, str(request.scratch))
    engine.runAndWait()
    if engine.driver_name == "espeak":  # it alone returns before the file is written
        finished.wait(_RENDER_SECONDS)


def _send_voices(pipe: Pipe) -> None:
    def is_english(voice: Any) -> bool:
        return "english" in voice.name.lower() or any(str(tag).startswith("en") for tag in voice.languages)

    found = sorted(_engine().getProperty("voices"), key=lambda voice: (not is_english(voice), voice.name))
    pipe.send(list(dict.fromkeys(voice.name for voice in found)))
