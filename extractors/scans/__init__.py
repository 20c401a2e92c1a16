"""Text that is on a page only as a picture, read by OCR on this machine."""
