"""mjai, the stream of JSON messages that Mortal and other bots speak."""
