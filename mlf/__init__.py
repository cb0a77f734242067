"""Minimal Logical Forms: facts, their notation and scoring, and the rules that derive them from trees."""
