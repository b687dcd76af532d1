"""Common given names: evidence of which way round a list is, when no heading says.

A name is never refused or changed for being missing here. Names that are just as often family names
(Taylor, Martin, Ali) are left out, as they are evidence of nothing.
"""

from classroom.rosters.folding import fold

_NAMES = """
aaliyah aaron aarav abdul abdullah abigail ada adam addison adele adrian adriana ahmad aiden aisha alba
albert alejandra alejandro alessandro alex alexander alexandra alfie alice alicia alma alvaro amara amber
amelia amelie amina amir amy ana ananya andrea andreas andres andrew angel angela ann anna anne annie anton
antonio anya archie aria ariana arjun arlo arthur asha astrid aubrey audrey aurora ava axel ayesha ayla
beatrice beatriz bella ben benjamin beth bilal bob bonnie brandon brian bruno caleb callum camila camille
carl carla carlos carmen carol caroline catherine celine charlie charlotte chiara chloe chris christopher
claire clara claudia connor cora cristina daisy dan daniel daniela darcy david delilah diana diego dmitri
dylan eduardo edward eleanor elena eli elias elif elijah elin elisa elise eliza elizabeth ella ellie elsa
elsie emil emilia emily emma enzo eric erik erin esme esther ethan eva evan eve evelyn evie ezra farah fatima
felix fernando finley finn fiona florence francesca francisco freddie freya frida gabriel gabriela george
georgia gianna giulia grace greta gus hamza hana hanna hannah hans harriet harry hazel heidi helen helena
henry holly hugo ian ibrahim ida imogen ines ingrid irene iris isaac isabel isabella isabelle isaiah isla
ivan ivy jack jacob jade jake jakob jakub james jamal jan jana jane jasmine jason javier jayden jean jennifer
jessica jesus joao joe johanna john jonas jonathan jorg jorge jose joseph josephine joshua josie juan jude
jules julia julian julie juliette jurgen kai karim karl kate katie kevin khadija kiara kofi kwame lara lars
laura lauren layla lea leah leila lena leni leo leon leonardo leonie levi liam lila lilly lily lina linda
lisa logan lola lotte louis louise luca lucas lucia lucie lucy luis luisa lukas luke luna lydia madison mael
maja malik manon manuel marc marco marcos margaret maria mariam marie mario mark marta martha martina mary
maryam mateo mathilde matilda matteo matthew max maximilian maya megan mei mia michael miguel mila millie
milo mohamed mohammed molly muhammad nadia naomi natalia natalie nathan niamh nicholas nico nicolas nicole
niklas nina noah noor nora oliver olivia olga omar oscar oskar otto pablo paul paula pedro penelope peter
phoebe pierre poppy priya rachel rafael raphael ravi rebecca robert rohan rosa rosie ruby ruth sadie sakura
sam samir samuel santiago sara sarah scarlett sean sebastian sergio sienna siobhan sofia sophia sophie soren
stella stephane sven tariq theo theodore tim tobias toby tom tomas valentina valeria vera victor victoria
violet william willow xavier ximena yara yasmin yuki yusuf zachary zahra zainab zara zoe zoey zofia
"""
GIVEN_NAMES = frozenset(_NAMES.split())


def starts_with_given_name(text: str) -> bool:
    return fold(text).partition(" ")[0] in GIVEN_NAMES


def count_given_names(texts: list[str]) -> int:
    return sum(map(starts_with_given_name, texts))


def clearly_given_names(these: list[str], rather_than: list[str]) -> bool:
    found = count_given_names(these)
    return found > 2 * count_given_names(rather_than) and found >= len(these) / 5
