"""The bundled analyser: a rule tokeniser, and a BiLSTM tagger and parser in ONNX Runtime."""
