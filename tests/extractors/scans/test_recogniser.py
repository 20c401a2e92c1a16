from clausewise.extractors.scans.low_model import lowered
from clausewise.extractors.scans.recogniser import model_path


def test_the_installed_model_can_be_lowered_and_another_is_left_alone():
    model = model_path("PP-OCRv6_rec_small.onnx").read_bytes()
    assert lowered(model) not in (None, model)
    assert lowered(model_path("PP-OCRv6_det_small.onnx").read_bytes()) is None
