"""From sound to sentences: microphone, near voice, recogniser, pronunciations and the model.

Importing this package loads nothing heavy; numpy comes with the listener, and Vosk and PortAudio
are loaded only in child processes.
"""
