"""Reading aloud: wording for the ear, the system's voice, and playback."""

from gmassist.speaking.speaker import Speaker
from gmassist.speaking.synthesis import voices

__all__ = ["Speaker", "voices"]
