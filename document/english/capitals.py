"""Tell a capitalised phrase that needs a definition from one that is a name."""

import re


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Any of these makes a phrase the name of something that exists outside the contract, or of a part of the contract.
_NAMING = _words(
    """act acts code statute statutes convention treaty directive rule rules regulation court courts association
    commission administration department bureau ministry council chamber institute university college school
    inc corp corporation co ltd llc llp lp plc gmbh limited bank exchange journal office service's secretary
    president officer director directors manager counsel chairman treasurer attorney attention board vice chief
    states state united kingdom republic union commonwealth county city district province street avenue road
    suite drive federal national international american european america europe new internet web
    section sections article articles clause clauses paragraph paragraphs exhibit exhibits schedule schedules annex
    appendix attachment part form chapter title table page recital recitals preamble item no
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday eastern pacific central english dollar dollars
    one two three four five six seven eight nine ten twenty thirty fifty hundred thousand million percent god
    attachments internal nasdaq nyse government class tour delaware california japanese chinese canadian australian"""
)
# These explain themselves, and many drafters capitalise them from habit.
_PLAIN = _words("agreement party contract amendment addendum")
_ENDINGS = _words(
    """acceptance account activity advisor affiliate agency agent agreement amount application approval area asset
    assistance authority batch brand breach budget business buyer candidate cap capacity cause certificate change
    channel charge claim client closing collaborator commercialization commitment committee company compensation
    competitor component compound condition confidentiality consideration consultant consumer content contractor
    control copyright cost country credit criteria customer damage data database date day dealer default defect
    deliverable delivery deposit design development device discount dispute distributor document documentation domain
    effort employee enhancement entity equipment error event exclusivity expense facility failure feature fee field
    forecast franchise franchisee fund good goal group guarantee guideline hardware hour improvement income
    indemnitee indemnitor indication information infringement instruction interest invention inventory invoice ip
    item know-how law level liability license licence licensee licensor lien line link list location logo loss majeure
    manual manufacture manufacturer margin mark market material member method milestone minimum model month name
    network notice obligation offer offering operation option order owner package packaging page participant partner
    party patent payment percentage period permit person personnel phase plan platform point policy portal practice
    premise price principle procedure proceed process product profit program programme project promotion property
    proposal provider purchase purchaser purpose quantity quarter rate recipient record region registration release
    report representative request requirement reseller result revenue right royalty sale sample secret security
    seller server service share shipment site software solution specification sponsor standard statement stock store
    study subcontractor sublicense sublicensee subscriber subsidiary supplier supply support system target tax team
    technology term termination territory test threshold time tool trademark training transaction transfer trial unit
    update upgrade use user value vendor version volume warranty website work year
    acquisition action administrator advance adviser assessment assignee assignor auditor benefit carrier claimant
    collateral consent contribution deadline designee discloser disclosure effect filing funding grant holder
    identification image indemnity investment investor ipr issuer knowledge launch lease lender loan maintenance matter
    modification note opportunity plant portfolio proceeding prospectus protocol recall receivable restriction
    shareholder shipper shortfall substance transferee trustee vehicle warrant"""
)
# So many contracts define these that one use of the capitals is enough to promise a definition.
_CUSTOMARY = frozenset(
    """affiliate, applicable law, business day, calendar quarter, calendar year, change in control, change of control,
    closing date, commencement date, commercially reasonable effort, confidential information, contract year,
    deliverable, delivery date, disclosing party, documentation, effective date, environmental law, field,
    first commercial sale, force majeure event, governmental authority, gross revenue, indemnified party,
    indemnifying party, initial term, intellectual property, intellectual property right, invention, know-how,
    launch date, licensed product, loss, mark, material adverse effect, net revenue, net sale, patent, patent right,
    person, personal data, product, proprietary information, purchase price, receiving party, regulatory approval,
    regulatory authority, renewal term, source code, specification, subsidiary, termination date, territory,
    third party, third party claim, trademark, warranty period""".replace("\n   ", "").split(", ")
)


def _singular(word: str) -> str:
    word = word.lower()
    return re.sub(r"ies$", "y", word) if word.endswith("ies") else re.sub(r"(?<=ss|ch|.x)es$|(?<![su])s$", "", word)


def is_name(phrase: str) -> bool:
    shouted = phrase.isupper() and " " in phrase
    words = phrase.lower().replace("source code", "").split()
    return shouted or _singular(phrase) in _PLAIN or not _NAMING.isdisjoint(words)


def is_term(phrase: str) -> bool:
    return _singular(phrase.rpartition(" ")[2]) in _ENDINGS


def is_customary(phrase: str) -> bool:
    return _singular(phrase) in _CUSTOMARY
