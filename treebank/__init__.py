"""Sentences, their trees and role frames, and the file formats that hold them."""
