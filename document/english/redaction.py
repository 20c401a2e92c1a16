"""Which words of an English company's name are its own, and the ways of writing a sum that `values` does not read."""

import re

from clausewise.document.english.parties import PARTIES
from clausewise.document.english.personal import US_STATES
from clausewise.document.english.words import ANY_NUMBER_WORD, NUMBER_WORD
from clausewise.document.forms.redaction import RedactionForms

_ROLE = (
    r"buyer|purchaser|customer|client|(?:sub)?licen[sc][eo][er]|distributor|reseller|less[eo][er]|tenant|landlord"
    r"|seller|supplier|vendor|provider|manufacturer|(?:sub)?contractor|consultant|company|corporation|bank|principal"
    r"|agent|agency|affiliate|franchis[eo][er]|sponsor|employe[er]|executive|lender|borrower|guarantor|owner|operator"
    r"|developer|partner|member|manager|advis[eo]r|trust|trustee|fund|custodian|administrator|servicer|carrier|shipper"
    r"|recipient|discloser|investor|issuer|underwriter|dealer|broker|publisher|producer|representative|assign[eo][er]"
    r"|university|authority|department|district|union|association|parent|subsidiary|institution|host|user|subscriber"
    r"|promoter|endorser|athlete|talent|transporter|processor|controller|insurer|reinsurer|holder|partnership|firm"
    r"|spinco|remainco|newco|venture|venturer|party|commonwealth|government|city|county|state|cooperator|merchant"
    r"|programmer|celebrity|artist|author|grant[eo][er]|sender|receiver|co-?packer|marketer|retailer|wholesaler"
)

_IN_WORDS = rf"\b(?i:{NUMBER_WORD}(?:,?[\s-](?:and\s)?{ANY_NUMBER_WORD}){{0,14}})\b"
_FIGURE = r"(?:\d{1,3}(?: \d{3}){1,4}(?:[.,]\d\d)?(?!\d)|\.?\d(?:[\d,.'’]{0,20}\d)?)"
_SIGN = r"(?:[$€£¥₹₩₪]|\b(?:USD|EUR|GBP|RMB|CNY|CHF|JPY|CAD|AUD|HKD|SGD|NZD|INR|SEK|NOK|DKK|KRW|NIS|ZAR|BRL|MXN|Rs\.?))"
_COUNTRY = r"(?:U\.?S\.?|United\sStates|\w{3,9}ian|Hong\sKong|Swiss|Singapore)"
_UNIT = (
    rf"(?i:(?:{_COUNTRY}\s)?(?:dollars?|cents?|euros?|pence|yen|francs|rupees"
    "|pesos|ro?ubles|rand|kron(?:or|er)|shekels|ringgit|baht|dirhams|riyals|reais|zlotys?|tenge|naira|rupiah))"
)
_SCALE = r"(?i:\s?(?:thousand|million|billion)|mm?|bn?|k)\b"

REDACTION = RedactionForms(
    generic_words=re.compile(
        rf"(?i)(?:{_ROLE})s?|the|and|of|for|new|first|general|global|international|national|american?|united|states|china"
        r"|north|south|east|west|\w+ern|pacific|atlantic|group|holdings?|systems?|solutions?|services?|products?"
        r"|technolog\w+|industries|enterprises?|partners|capital|financial|pharma\w*|medical|health\w*|energy|media"
        r"|software|network\w*|communications?|digital|data|business|management|marketing|consulting|investments?"
        rf"|{US_STATES}|servicing|disclosing|receiving|prime|sub|master|managing|transfer"
        r"|insurance|life|power|research|foods?|advanced|professional|premier|standard|quality|commercial|usa?|uk"
    ),
    legal_form=re.compile(
        r"(?i)(?:,? (?:&|and)? ?(?:inc|incorporated|corp|corporation|co|company|l\.?l\.?[cp]|l\.?p|ltd|limited|plc|gmbh"
        r"|ag|s\.?a|n\.?v|b\.?v|ab|a/s|s\.p\.a|s\.r\.l|pte|pty|n\.a|k\.k)\.?){1,3}$"
    ),
    role=re.compile(rf"(?i)(?:the )?(?:(?:[a-z]+[ -])?(?:{_ROLE})s?|party [A-D12]|you|your|we|us|our)"),
    company=re.compile(rf"(?>{PARTIES.company.pattern})(?! (?i:partner|liability|warranty|remed))"),
    lead_in=re.compile(r"(?i)^(?:.*\b(?:behalf of|representative of|between|by|to)|signed for|for|and) "),
    registered=re.compile(r"(?i)(?<!company)(?<!company\.)(?<!\bco)(?<!\bco\.)$"),
    name_word=re.compile(r"[^\s,]+"),
    joint=" ",
    sums=(
        re.compile(rf"{_SIGN}\s{{0,3}}\(?{_FIGURE}(?:{_SCALE})?"),
        re.compile(
            rf"(?<![\d.,]){_FIGURE}(?:{_SCALE})?(?:\s?(?:{_UNIT}\b|[€£¥](?!\s?\d)|{_SIGN}\b(?![\s$]{{0,2}}\d)))"
        ),
        re.compile(
            rf"{_IN_WORDS}(?:(?:\s(?i:and)\s\w\w/100(?:ths)?)?\s{_UNIT}\b(?:\s(?i:and)\s\w\w/100)?"
            rf"|(?=\s\((?:US ?)?{_SIGN}))"
        ),
        re.compile(rf"{_SIGN}\s{_IN_WORDS}"),
        re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3}){1,4}\.\d\d(?![\d%])"),
    ),
    money_heading=re.compile(
        r"(?i)[$€£¥]|\b(?:price[sd]?|pricing|fees?|amounts?|costs?|charges?|rates?|rent|salar(?:y|ies)|wages?|pay(?:ments?)?"
        r"|(?:sub)?totals?|royalt(?:y|ies)|budget|deposit|premium|value|revenue|usd|eur|gbp|rmb|cny|aud|cad)\b"
    ),
    count_heading=re.compile(r"(?i)%|\b(?:no|number|item|qty|quantity|units|days|hours|year|step|grade|date)\W*$"),
)
