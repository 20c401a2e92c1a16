"""How English contracts write people's names and details."""

import re

from clausewise.document.forms.personal import PersonalForms

_OFFICE = (
    "president|vice|chief|ceo|cfo|coo|cto|evp|svp|vp|chair(?:man|woman|person)?|director|secretary|treasurer|manager"
    "|managing|general|counsel|executive|senior|officer|partner|principal|founder|owner|controller|trustee|attorney"
)
_NOT_IN_A_NAME = (
    rf"{_OFFICE}|name[ds]?|title|its?|by|dated?|sign\w*|print\w*|authori[sz]ed|witness\w*|address\w*|attn|attention"
    "|e-?mail|tel|telephone|phone|fax|facsimile|mobile|contacts?|legal|department|dept|office|division|notices?|copy"
    "|the|this|that|these|and|or|of|for|in|to|if|as|on|at|with|an|any|all|each|such|no|not|per|via|is|shall|insert"
    "|inc|incorporated|corp|corporation|company|co|llc|llp|lp|ltd|limited|plc|gmbh|bank|trust|group|holdings?|funds?"
    "|agreement|contracts?|section|article|clause|exhibit|schedule|page|part(?:y|ies)|board|committee|team|source"
    "|buyer|seller|supplier|customer|client|licens[eo][er]|distributor|contractor|consultant|provider|vendor|agent"
    r"|accounts?|financ\w+|sales|marketing|business|operat\w+|services?|products?|projects?|program\w*|technical"
    r"|administrat\w+|management|development|corporate|commercial|representative|head|assistant|associate|deputy"
    "|information|confidential|position|capacity|member|esq|mr|mrs|ms|dr|suite|street|avenue|road|floor|united"
    "|executed|accepted|agreed|approved|global|international|national|research|quality|regional|acting|illegible"
    r"|assets?|capital|technolog\w+|solutions|systems|ventures|days?|very|sincerely|yours|regards"
)
_WORD = rf"(?!(?i:{_NOT_IN_A_NAME})\b)[A-ZÀ-Þ](?:[A-Za-zÀ-ž]|['’-](?=[A-Za-z]{{2}})){{1,24}}+(?![\w@:])"
_INITIALS = r"(?:[A-Z]\. ?|[A-Z] ){1,3}"
_PARTICLE = r"(?:(?:van|von|der|den|de|del|la|le|di|da|bin|al) ){0,2}"
_REST = rf" (?:{_INITIALS})?{_PARTICLE}{_WORD}"
_NOT_A_COMPANY = r"(?!,? (?i:inc|corp|corporation|company|co|llc|llp|ltd|limited|plc|gmbh|bank|group|holdings)\b)"
_NAME = rf"(?>{_INITIALS}{_WORD}(?:{_REST}){{0,2}}|{_WORD}(?:{_REST}){{1,3}}){_NOT_A_COMPANY}"
_ONE_OR_MORE = rf"(?>(?:{_INITIALS})?{_WORD}(?:{_REST}){{0,3}}){_NOT_A_COMPANY}"
_TITLE = rf"(?=[A-Z])(?i:(?:(?:{_OFFICE}) ){{0,3}}(?:president|ceo|cfo|chief \w+ officer|(?:director|counsel)$))\b"
_AS_A_PERSON = "an individual|(?i:individually)|residing|a citizen|born"
_FILL = r"[ \t_]{0,60}"
_NAME_LABEL = (
    r"(?i:(?<!company )(?<!product )(?<!trade )(?<!bank )(?<!fund )(?<!brand )name(?: \(print\w*\))?|by|per|signed"
    r"|signature|signatory|witness|attest|contact(?: person)?|representative|employee|c\.?c\.?)"
)

_STREET_KIND = (
    r"(?i:street|st|avenue|ave|road|rd|boulevard|blvd|drive|dr|lane|ln|way|parkway|pkwy|place|plaza|court|circle"
    r"|square|highway|hwy|terrace|crescent|close|trail|broadway|center|centre|park|quay|gardens|row|loop|pike)\b\.?"
)
_PLACE_WORD = r"(?:[A-Z][A-Za-zÀ-ž'’.-]{0,24}|\d{1,3}(?i:st|nd|rd|th))"
_UNIT = (
    r"(?:(?i:suite|ste\.?|unit|floor|level|room|apt\.?|apartment|flat|building|bldg\.?) ?#?[A-Z]?-?\d{1,5}[A-Z]?\b"
    r"|#\d{1,5}|\d{1,3}/F|(?:\d{1,3}|[A-Z][a-z]{2,8})(?i:st|nd|rd|th) (?i:floor|fl\b\.?))"
)
US_STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]"
    r"|N\.[YJ]\.|D\.C\.|Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|Florida|Georgia|Hawaii"
    "|Idaho|Illinois|Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland|Massachusetts|Michigan|Minnesota|Mississippi"
    "|Missouri|Montana|Nebraska|Nevada|New (?:Hampshire|Jersey|Mexico|York)|(?:North|South) (?:Carolina|Dakota)|Ohio"
    "|Oklahoma|Oregon|Pennsylvania|Rhode Island|Tennessee|Texas|Utah|Vermont|(?:West )?Virginia|Washington|Wisconsin"
    "|Wyoming"
)
_LETTERED_CODE = r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d"
_POSTCODE = rf"(?:\d{{4,6}}(?:-\d{{4}})?|{_LETTERED_CODE})\b"
_STREET = (
    rf"(?:{_UNIT},?\s)?(?:(?<![\w.,$/-])(?:No\. ?)?(?:\d{{1,5}}[A-Za-z]?(?:-\d{{1,4}})?|One|Two),? "
    rf"(?:{_PLACE_WORD} ){{1,4}}(?=[A-Z]){_STREET_KIND}(?: (?:[NS]\.?[EW]?\.?|North|South|East|West)(?!\w))?"
    rf"|\d{{1,5}} (?:Broadway|Avenue of the \w+)|\b(?i:G?P\.? ?O\.? Box) \d{{1,6}})"
)
_TOWN = rf"(?:{_PLACE_WORD},?\s){{1,5}}{_POSTCODE}|(?<=, ){_PLACE_WORD}(?:,? {_PLACE_WORD}){{0,3}}(?<!\.)(?![\w:])"
_NEXT_LABEL = r"(?i:attn|attention|tel|telephone|phone|fax|facsimile|e-?mail|address|name|title|date|contact)\b"

# What may stand between a label and its value: ".:", " No. (home) - ", or a colon and then the next cell or line.
_NUMBER = (
    r"\.?(?i: ?(?:numbers?|nos?\b\.?|[#№]))?(?: ?\([^()\n]{1,12}\)(?=[ :]))??"
    r"[ \t]{0,3}(?:is |[#.–-][ \t]{0,3}|:\s{0,30})?"
)
_DIALLED = r"\+? ?\(?\d(?:[ ().-]{0,3}\d){5,14}(?!\d)"
_NOT_A_DATE_OR_SUM = r"(?!\d{4}-\d\d-\d\d\b|\d\d?[.-]\d\d?[.-]\d{4}\b|\d+\.\d\d\b(?!\.\d))"
_PHONE_LABEL = r"(?i:tel|telephone|phone|ph|(?:tele)?fax|facsimile|telecop(?:y|ier)|mob(?:ile)?|cell|call)|[TFM](?=:)"
_SEAT = r"(?i:(?:offices?|place of business|address|headquarters|residing|domiciled)(?: is)?(?: located| situated)? at)"
_CODE = r"(?=(?:[A-Z -]{0,4}\d){5})[A-Z]{0,4}[ -]?\d(?:[ .-]?\d|[A-Z]){4,30}(?:\(\w\)| [A-D]\b)?"

PERSONAL = PersonalForms(
    patterns={
        "email": (re.compile(r"(?a)(?<![\w.%+-])_*+(?P<it>[\w.%+-]{1,64}@(?:[\w-]{1,63}\.){1,6}[A-Za-z]{2,24})"),),
        "id_number": (
            re.compile(r"(?<![\d-])(?P<it>\d{3}-\d\d-\d{4})(?![\d-])"),
            re.compile(
                r"\b(?:(?i:social security|passport|national insurance|driver['’]?s licen[sc]e|identity card"
                rf"|tax(?:payer)? (?:id|identification|file))|SSN|EIN|TIN|NRIC|HKID|ID|I\.D\.){_NUMBER}(?P<it>{_CODE})"
            ),
        ),
        "bank_account": (
            re.compile(r"\b(?P<it>[A-Z]{2}\d\d(?: ?[A-Z\d]{4})(?: ?\d[A-Z\d]{3}){2,6}(?: ?[A-Z\d]{1,3}\b)?)"),
            re.compile(rf"\b(?:(?i:account|acct\.?|a/c|routing|sort code)|ABA|BSB|IBAN){_NUMBER}(?P<it>{_CODE})"),
            re.compile(r"\b(?:(?i:swift)|BIC)(?i: code)?:? ?(?P<it>[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?)\b"),
        ),
        "card": (re.compile(r"(?<![\d.,-])(?P<it>[2-6]\d{3}(?:[ -]?\d){9,15})(?!\d)"),),
        "phone": (
            re.compile(
                rf"\b(?:{_PHONE_LABEL}){_NUMBER}{_NOT_A_DATE_OR_SUM}"
                rf"(?P<it>{_DIALLED}(?:(?: ?[/,;] ?| or ){_NOT_A_DATE_OR_SUM}{_DIALLED}){{0,3}})"
            ),
            re.compile(r"(?<![\d$.,-])(?P<it>(?:\+?1[ .-])?(?:\(\d{3}\)[ -]?|\d{3}[.-])\d{3}[ .-]\d{4})(?![\d-])"),
            re.compile(r"(?<![\d+])(?P<it>\+\d(?:[ ().-]{0,2}\d){8,14})(?!\d)"),
            re.compile(r"(?<![\d.,] )(?<![\d.,-])(?P<it>0\d{2,4} \d{3,4} ?\d{3,4})(?![\d,])"),
        ),
        "birth_date": (
            re.compile(
                r"\b(?:(?i:date of birth|birth ?date|born on)|DOB|D\.O\.B\.?):?\s{1,30}+"
                r"(?P<it>[\w ,./-]{4,16}?(?:19|20)\d\d|[\d/.-]{8,10})"
            ),
        ),
        "address": (
            re.compile(rf"(?P<it>{_STREET}(?:,?\s{_UNIT}){{0,2}}(?:,?\s(?:{_TOWN}))?)"),
            re.compile(
                rf"\b(?P<it>(?:[A-Z][A-Za-z.]{{1,20}},? (?:of )?){{1,3}}(?:{US_STATES})[,.]? \d{{5}}(?:-\d{{4}})?)\b"
            ),
            re.compile(rf"\b(?P<it>(?:[A-Z][a-z]{{1,20}},? ){{1,3}}(?:{_LETTERED_CODE}))\b"),
            re.compile(
                rf"\b(?i:address)(?i: for notices?)?:\s{{0,30}}(?!\d{{1,2}}\.)(?=[^\n\t:]{{0,60}}\d)"
                rf"(?P<it>[A-Z\d](?:(?!,? {_NEXT_LABEL}|(?<=[a-z\d]{{4}})\. )[^\n\t;:(@]){{6,140}})"
            ),
            re.compile(  # abroad, an address is known only by the words that lead to it
                rf"\b{_SEAT} (?=(?:[A-ZÀ-Þ]\S{{0,30}} ){{0,8}}#?\d)(?!\d\d?(?::\d\d)? ?(?i:[ap]\.?m\b))"
                r"(?P<it>[A-Z\d][^\s,;:(]{0,30}(?:,? (?:(?:de|du|la|of|am|an|der|rue|via) ){0,2}"
                r"(?<![a-z\d]{4}\. )[A-ZÀ-Þ\d#][^\s,;:(]{0,30}){1,16})(?<!\.)"
            ),
        ),
        "name": (
            re.compile(rf"/[sS]/{_FILL}(?P<it>{_ONE_OR_MORE})"),
            re.compile(rf"\b(?:Mr|Mrs|Ms|Miss|Dr|Prof|Messrs|MR)\.? (?P<it>{_ONE_OR_MORE})"),
            re.compile(
                rf"\b(?:{_NAME_LABEL} ?:|(?i:attn\.?|attention(?: of)?):?|(?i:(?:signed|represented) by))"
                rf"{_FILL}(?P<it>{_NAME})"
            ),
            re.compile(rf"(?<![\w.-])(?P<it>{_NAME})(?=, (?:Esq|Ph\.? ?D|M\.D|Jr|{_AS_A_PERSON})\b)"),
            re.compile(rf"(?<![\w.-])(?P<it>{_NAME})(?=, (?:its |Its )?(?=[A-Z])(?i:{_OFFICE})\b)"),
            re.compile(rf"(?m)(?:^|(?<=\t))(?P<it>{_NAME})(?=[ \n](?:Title:|Its:|{_TITLE}))"),
        ),
    },
)
