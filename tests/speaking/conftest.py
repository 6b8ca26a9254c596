from tests.audio_rig import no_audio, virtual_audio  # noqa: F401
