"""Pieces of Chinese patterns that several tables share."""

import re

NEVER = re.compile(r"(?!)")  # a form that Chinese does not have
ORDINAL = r"[一二三四五六七八九十百零]{1,5}"
N = rf"(?:{ORDINAL}|\d{{1,3}})"
HAN = r"\u4e00-\u9fff"
EXHIBIT = rf"(?P<kind>附件|附录|附表) ?(?P<n>{N})"
