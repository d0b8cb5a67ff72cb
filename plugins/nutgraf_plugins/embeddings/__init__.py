"""Sentence embeddings without PyTorch. They need the `embeddings` extra, and a named model."""

from nutgraf_plugins.embeddings.encoder import Encoder, load_encoder
from nutgraf_plugins.embeddings.models import ENGLISH_MODEL, MULTILINGUAL_MODEL, ModelOption

__all__ = ["ENGLISH_MODEL", "MULTILINGUAL_MODEL", "Encoder", "ModelOption", "load_encoder"]
