"""Words of a description that millions share, and that say little about which bearer of a name is meant.

Only the first five letters are compared, so one spelling often serves several languages.
"""

NATIONALITIES = """
    american estadounidense statunitense united states amerikanisch amerykanski canadian kanadisch canadense
    mexican meksykanski cuban kubanisch jamaican brazilian brasileiro bresilien argentine chilean chilien
    cileno colombian kolumbianisch peruvian venezuelan uruguayan
    british britannique brits brytyjski english englisch anglais ingles angielski engels scottish schottisch
    ecossais escoces scozzese welsh walisisch gallois gales irish irisch irlandais iers northern
    german deutsch allemand aleman tedesco duits niemiecki austrian osterreichisch autrichien oostenrijks
    swiss schweizer suisse suizo suica suico svizzero zwitsers szwajcarski french francais franzosisch frans
    belgian belge belga dutch nederlands niederlandisch neerlandais olandese holandes holenderski
    italian wloski spanish espanol espagnol spagnolo spaans hiszpanski catalan portuguese
    greek griechisch grec greco griego grego grieks grecki
    swedish schwedisch suedois sueco sueca svedese zweeds szwedzki norwegian norvegien noruego noors
    danish danisch danois danes dinamarques deens dunski finnish finlandais finski icelandic
    polish polnisch polonais polaco polacco pools polski czech tschechisch tcheque checo ceco czeski slovak
    hungarian ungarisch hongrois ungherese wegierski romanian rumanisch roumain rumeno bulgarian serbian serbe
    croatian kroatisch slovene bosnian albanian estonian latvian lithuanian ukrainian ucraniano belarusian
    russian russe ruso rusa russo russa rosyjski soviet sowjetisch georgian armenian turkish turc turco turca
    israeli iranian iraqi lebanese syrian saudi egyptian moroccan algerian tunisian
    south african nigerian ghanaian kenyan ethiopian senegalese
    indian indien indisch pakistani bangladeshi chinese chinois chino cinese taiwanese japanese japonais
    giapponese korean coreen coreano thai vietnamese indonesian malaysian filipino australian zealand
    американский канадский британский английский немецкий австрийский швейцарский французский итальянский
    испанский шведский норвежский датский финский польский чешский венгерский украинский белорусский
    российский русский советский японский китайский индийский
    日本 中国 美国 英国 法国 德国 韓国 韩国 アメリカ合衆国 イギリス フランス ドイツ
"""
# These need another word to say what somebody does.
CALLINGS = "player spieler joueur joueuse jugador jogador giocatore speler national 選手"
