"""Vosk, in a child process."""

from pathlib import Path

from gmassist.hearing.child import Child, Pipe


def probe(folder: Path) -> None:
    """Raise `Unavailable` unless the model can decode. A damaged one may load, then crash."""
    with Child(_probe, folder, failure=f"The model in {folder} does not load.") as child:
        child.receive()


def _probe(pipe: Pipe, folder: Path) -> None:
    import vosk

    recogniser = vosk.KaldiRecognizer(vosk.Model(str(folder)), 16_000, '["one two"]')
    recogniser.AcceptWaveform(bytes(16_000))
    pipe.send(recogniser.FinalResult())
