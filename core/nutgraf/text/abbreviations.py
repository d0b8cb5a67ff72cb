"""The word lists that tell whether a full stop ends a sentence. All in lower case."""

#: Something always follows these: titles, and words that introduce an example or a reference.
NEVER_LAST = frozenset(
    """
    mr mrs ms mx dr drs prof messrs mme mlle rev hon gov sen rep pres capt lt col gen sgt cpl maj
    adm cmdr brig pvt supt insp det fr st mt ft e.g i.e eg ie cf viz vs v approx ca esp incl resp
    hr hrn frl bzw vgl z.b d.h u.a sog ggf evtl inkl bspw sra srta dra dña ud uds sig dott ing
    avv dhr mevr bijv blz o.a m.a.w p.ej p.ex ул им проф т.е т.к т.н напр см тов
    """.split()
)

#: These end a sentence only before a word that usually opens one.
SELDOM_LAST = frozenset(
    """
    jr sr inc ltd co corp bros dept univ assn ave blvd rd al ph.d jan feb apr aug sep sept oct nov
    dec mon tue tues thu thur thurs fri calif fla ariz conn colo mich minn tenn wis okla ed eds
    esq ste assoc asst intl natl govt mfg bldg pkwy hwy pty г гг
    """.split()
)

#: These do not end a sentence before a number, a bracket or a small letter.
BEFORE_NUMBER = frozenset(
    """
    no nos nr núm fig figs eq eqs eqn sec sect ch chap vol vols p pp art para ref refs tab ex ver
    op ext tel est min max avg mar jun jul sat sun wed etc usw enz ecc oz lb lbs sq yr yrs hrs mins
    pt pts rs abb bd abs pág стр рис руб arts paras secs subsec subd cl pg pgs sched seq tbl thm
    apt acct id ibid cert
    """.split()
)

#: With a capital, these are parts of a legal or scholarly citation if more of it follows, as in
#: "Fed. R. Civ. P. 12". Many are also names or words that can end a sentence.
IN_CITATION = frozenset(
    """
    fed civ crim evid app supp cir ct dist div sup super bankr mag stat stats reg regs pub cong
    sess res const amend ann cas com comm admin proc prac exec ord doc misc jud jur legis rul treas
    cert pet br aff decl compl mot mem tr ser cum gaz rptr comp cons lab pen prob bus fin ins
    elec envtl educ indus auth cnty mun sch hosp transp sys tech serv servs prods mut sav nat am
    ala ark cal del ga ill ind kan ky la md mass miss mo mont neb nev pa tex va vt wash wyo so
    harv stan colum chi geo eng eur brit int soc sci acad med phys chem biol lett psychol econ
    clin appl comput conf trans
    """.split()
)

#: Packages whose members are often named in prose, as in "an io.Reader". No space is missing.
PACKAGES = frozenset(
    """
    io os fmt http json xml sql sync net url tls log time context errors bytes strings reflect
    testing runtime atomic template image math big rand sort flag exec ast types typing decimal
    datetime pathlib collections threading asyncio logging unittest torch nn np pd tf java util
    lang proto grpc api self this ctx req err
    """.split()
)

#: Nouns that show the name before them to be one from a program, as in "the shop.Basket class".
AFTER_IDENTIFIER = frozenset(
    "type function method interface field class struct object instance constructor".split()
)

#: Words that, with a capital, far more often open a sentence than go on with a name.
OPENERS = frozenset(
    """
    a after all also although an and another as at because before both but by despite do during
    each even finally for from he her here his how however i if in instead it its later let many
    meanwhile more most my no not now on once one only or other our please she since so some such
    thanks that the their then there therefore these they this those though thus to today under
    unlike we what when where which while who why with yes yet you your
    der die das er sie es ich wir ein eine le la les il elle nous el los las en o os de het он она
    """.split()
)

#: Verbs that tie a quoted question or cry to its speaker, as in: "Why?" Ann asked.
SPEECH_VERBS = frozenset(
    """
    said says asked asks cried shouted replied answered whispered exclaimed demanded called yelled
    added muttered inquired snapped screamed wondered
    """.split()
)

#: German writes ordinals with a full stop, and nouns with a capital: am 3. Oktober.
BEFORE_GERMAN_ORDINAL = frozenset("am im vom zum zur dem den der des das die beim ab bis".split())
