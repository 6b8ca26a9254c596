from contextlib import closing

import pytest

from gmassist.settings import Settings
from gmassist.speaking import Speaker, voices
from tests.audio_rig import wait_until

SPEECH = "The reactor hums. " * 30  # about forty seconds


def hundredths_spoken(audio, texts, **choices):
    with audio.recording() as recording, closing(Speaker(Settings(**choices))) as speaker:
        for text in texts:
            speaker.say(text)
        speaker.wait()
        assert speaker.problem is None
    return len(recording.loud_times)


def test_every_text_is_spoken_at_the_chosen_rate(virtual_audio, capfd):
    once = hundredths_spoken(virtual_audio, ["Critical success."], rate=150)
    thrice_as_fast = hundredths_spoken(virtual_audio, ["Critical success."] * 3, rate=300)
    assert once > 50
    assert thrice_as_fast == pytest.approx(1.5 * once, rel=0.3)
    assert capfd.readouterr() == ("", "")


def test_hush_stops_the_voice_and_drops_the_queue(virtual_audio):
    with virtual_audio.recording() as recording, closing(Speaker(Settings())) as speaker:
        speaker.say(SPEECH)
        speaker.say(SPEECH)
        wait_until(lambda: recording.loud_times)
        assert speaker.sounding
        speaker.hush()
        speaker.wait()
        assert (speaker.sounding, speaker.problem) == (False, None)
    assert len(recording.loud_times) < 1000


def test_a_speaker_that_is_plugged_in_later_is_used(no_audio):
    with closing(Speaker(Settings())) as speaker:
        speaker.say("Hello.")
        speaker.wait()
        assert "speaker" in speaker.problem
        no_audio.plug_in()
        with no_audio.recording() as recording:
            speaker.say("Hello.")
            speaker.wait()
        assert speaker.problem is None and recording.loud_times


def test_a_listed_voice_speaks_and_a_missing_one_is_named(virtual_audio):
    assert hundredths_spoken(virtual_audio, ["Hello."], voice=voices()[0]) > 10
    with closing(Speaker(Settings(voice="Nobody"))) as speaker:
        speaker.say("Hello.")
        speaker.wait()
        assert '"Nobody" is not installed' in speaker.problem
