"""Tenhou's two formats, mjlog XML and tenhou.net/6 JSON, and the rules of its lobbies."""
