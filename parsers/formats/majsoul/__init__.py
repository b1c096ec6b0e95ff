"""Mahjong Soul game records, decoded from protobuf into JSON."""
