"""Learns interpretation rules from trees and their gold MLFs."""
