"""Riichi rules: legality, furiten, yaku, fu, payments and the flow of a game."""
