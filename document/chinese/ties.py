"""How Chinese clauses yield to, override, outlive and set off one another."""

import re

from clausewise.document.chinese.words import HAN, NEVER
from clausewise.document.forms.ties import TieForms

_EMPTY_WORDS = re.compile(
    r"本?(?:合同|协议)|[甲乙丙双各对我一]方|我们|我司|他们|任何|另有|[约规]定|应当|有权|不得|可以|如果|按照|根据|以及|或者"
    r"|怎么办|[的了和或及与在对向由其该等之是将应须可如若则均并被把吗]"
)
_RUN = re.compile(rf"[{HAN}]{{2,}}")


def _keywords(text: str) -> list[str]:
    """Pairs of characters, since words are not spaced and most have two."""
    return [run[at : at + 2] for run in _RUN.findall(_EMPTY_WORDS.sub(" ", text)) for at in range(len(run) - 1)]


_EXCEPT = r"(?<![解扣免排删消清拆])除"
_NEAR = r"[^，。；]{0,30}?"

TIES = TieForms(
    cue_before=re.compile(
        rf"(?P<subject_to>受限于|受制于|在(?:遵守|符合|不违反|不影响))|(?P<overrides>尽管|即使|不受|优先于|不适用(?!于))"
        rf"|(?P<excepts>{_EXCEPT}非?)|(?P<carves>不适用于|不包括)"
        r"|(?P<sets_off>违反|未能?(?:按|依|履行|遵守|达到)|不(?:履行|符合|按)|发生|出现)"
    ),
    cue_after=re.compile(
        rf"{_NEAR}(?:(?P<excepts>除外|不在此限)|(?P<overrides>不再?适用)|(?P<sets_off>(?:解除|终止)(?:本?合同|本?协议)?[的后时]))"
    ),
    besides=re.compile(r"[^，。；]{0,30}外，?[^，。；]{0,8}还"),
    phrase_end=re.compile(r"[，；：]|外|有权|应当?"),
    carve_out_end=re.compile(r"；|有权|应当"),
    ground=NEVER,
    ending=re.compile(r"终止|解除|届满|期满|无效"),
    aside=re.compile(r"（[^（）]*）"),
    list_gap=re.compile(r"(?:（[^（）]{1,20}）)?[、和及或与]?(?:本合同|本协议)?"),
    open_exception=re.compile(
        rf"{_EXCEPT}非?{_NEAR}(?:合同|协议)》?{_NEAR}另有(?:明确)?[约规]定[^，。；]{{0,8}}"
        rf"|(?:合同|协议)》?[^，。；]{{0,8}}另有[约规]定的?(?:除外|，从其[约规]定)|{_EXCEPT}另有约定外"
        rf"|{_EXCEPT}本(?:合同|协议)[约规]定的?(?:情形|情况)?以?外"
    ),
    open_override=re.compile(rf"(?:尽管|即使|无论|不论)本?(?:合同|协议){_NEAR}(?:相反|其他|任何){_NEAR}[约规]定"),
    backward_override=re.compile(rf"尽管有?[前上][述款]|[前上][述款条]{_NEAR}不适用"),
    survival=re.compile(
        rf"(?:终止|解除|届满|期满|无效)[^。；]{{0,40}}?(?:[仍继依][然续]?{_NEAR}(?:有效|适用)|不影响{_NEAR}效力)"
        rf"|不因{_NEAR}(?:终止|解除){_NEAR}而{_NEAR}(?:失效|终止|免除)"
    ),
    lasting_subject=re.compile(r"^(?:保密|争议|违约|知识产权|赔偿|结算|清算)"),
    this_clause=re.compile(r"本条|本款|本章"),
    precedence=re.compile(r"(?P<ranking>(?:优先|解释|效力)的?[顺次]序)|为准|优先适用"),
    conflict=re.compile(r"冲突|不一致|抵触|矛盾|[顺次]序"),
    body=re.compile(r"本(?:合同|协议)(?!的?附件)|正文"),
    attachments=re.compile(r"附件|附录"),
    condition=re.compile(r"如果?(?![下实期])|若|倘|一旦|因|发生|出现|的(?=[，：])|时(?=，)|每?逾期"),
    mishap=re.compile(r"违约|事件|事故|不可抗力|变更"),
    rule=re.compile(
        rf"(?:(?P<denied>不得|无权|不能|不可(?!抗力)|不予|不(?=承担|退|负))|有权|可以?|应当?|须)"
        rf"(?:擅自|单方面?|随时|随意|提前|立即|书面)*(?P<verb>[{HAN}]{{2}})"
    ),
    keywords=_keywords,
)
