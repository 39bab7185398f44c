"""Lists the words to recognise in imported tables of deeds.

They are in English, German, French, Spanish, Italian, Dutch, Polish and Russian. A language model
wrote the lists. Matching ignores case, accents and spacing.
"""

import unicodedata

from picoteller.rules.edition import DICE, STATION, STREET
from picoteller_host.editions.parse_cells import word

NOT_A_DEED = -1


def plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", word(text).replace("ł", "l"))
    return "".join(char for char in letters if char.isalnum())


def _words(text: str) -> frozenset[str]:
    return frozenset(map(plain, text.split()))


# The words that column headings are made of, grouped by meaning. Those under "" are filler words.
PARTS = {
    "name": _words(
        "name title label bezeichnung nom libellé nombre nome naam nazwa название имя наименование"
    ),
    "kind": _words(
        "kind type class category art typ kategorie catégorie tipo clase categoría soort rodzaj"
        " kategoria тип вид категория"
    ),
    "set": _words(
        "set color colour group series suit monopoly family farbe farb gruppe serie couleur"
        " groupe famille grupo colore gruppo kleur groep kolor grupa dzielnica цвет группа"
        " цветовая"
    ),
    "position": _words(
        "position pos index idx order reihenfolge ordre posición orden posizione ordine positie"
        " volgorde pozycja kolejność позиция порядок"
    ),
    "number": _words("number no nr num id nummer numéro numer номер"),
    "square": _words(
        "space square tile field cell location board feld case casilla casella vak vakje veld"
        " pole pola поле поля клетка клетки"
    ),
    "deed": _words(
        "property properties deed street site land card straße straßen grundstück propriété rue"
        " terrain propiedad calle solar proprietà via terreno straat eigendom ulica ulicy"
        " nieruchomość nieruchomości działka działki улица улицы собственность собственности"
        " участок участка"
    ),
    "price": _words(
        "price cost buy buying purchase preis kosten kauf prix coût achat precio coste costo"
        " compra prezzo acquisto prijs koop aankoop cena koszt zakupu kupna цена стоимость покупки"
    ),
    "value": _words("value amount wert valeur valor valore waarde wartość сумма"),
    "rent": _words(
        "rent rental miete loyer alquiler renta affitto rendita pedaggio huur czynsz opłata"
        " аренда аренды арендная рента плата"
    ),
    "house": _words(
        "house h build building upgrade haus häuser häusern bau maison construction casa"
        " construcción edificio costruzione huis huizen bouw dom domy domu domem domami domek"
        " domki domku domkiem domkami budowy дом дома домом домами постройки строительства"
    ),
    "hotel": _words("hotel hôtel albergo hotelu hotelem отель отеля отелем гостиница гостиницей"),
    "mortgage": _words(
        "mortgage mortgaged hypothek hypotheken hypothèque hypothécaire hipoteca hipotecario"
        " ipoteca ipotecario hypotheek hipoteka hipoteki hipoteczna zastaw zastawu залог залога"
        " залоговая ипотека"
    ),
    "lift": _words(
        "un lift redeem redemption payoff ablöse ablösung auflösen rückzahlung levée lever des"
        " cancelar levantar riscatto aflossen aflossing wykup spłata выкуп выкупа"
    ),
    "station": _words(
        "railroad railway station rr bahnhof bahnhöfe bahnhöfen gare estación estaciones stazione"
        " stazioni dworzec dworce вокзал вокзала"
    ),
    "level": _words("level stufe niveau nivel livello poziom уровень"),
    "bare": _words(
        "base basic bare only unimproved initial without grund basis ohne sans nu sin senza solo"
        " zonder onbebouwd bez podstawowy без базовая"
    ),
    "1": _words("one ein einem une una uno een jeden jednym один одним"),
    "2": _words("two zwei deux dos due twee dwa dwoma два двумя"),
    "3": _words("three drei trois tres tre drie trzy trzema три тремя"),
    "4": _words("four vier quatre cuatro quattro cztery czterema четыре четырьмя"),
    "5": _words("five fünf cinq cinco cinque vijf pięć пять"),
    "": _words(
        "s w with of per each a the to for on in owned full mit pro je für der avec de d du la"
        " par con por del di met van z za с за на m usd eur gbp zł руб"
    ),
}

KINDS = {
    STREET: _words("street streets avenue straße rue calle via strada straat ulica улица"),
    STATION: _words(
        "station stations railroad railroads railway railways rail rr train trains transport"
        " airport airports bahnhof bahnhöfe gare gares estación estaciones ferrocarril stazione"
        " stazioni ferrovia spoorweg dworzec dworce kolej koleje вокзал вокзалы станция"
        " железная_дорога"
    ),
    DICE: _words(
        "dice utility utilities util facility facilities company werk werke versorgungswerk"
        " compagnie compagnies service services service_public compañía servicio servicios"
        " servicio_público società nutsbedrijf nutsbedrijven bedrijf zakład zakłady коммунальное"
        " коммунальное_предприятие предприятие"
    ),
    NOT_A_DEED: _words(
        "go start chance chest community community_chest tax taxes income_tax luxury_tax"
        " super_tax jail go_to_jail just_visiting parking free_parking corner total sum"
        " los ereignis ereignisfeld gemeinschaft gemeinschaftsfeld steuer einkommensteuer"
        " zusatzsteuer gefängnis frei_parken summe départ case_départ communauté impôt impôts taxe"
        " prison salida suerte impuesto cárcel imprevisti probabilità tassa prigione totale kans"
        " algemeen_fonds belasting inkomstenbelasting gevangenis totaal szansa podatek więzienie"
        " suma razem старт вперёд шанс казна налог тюрьма итого"
    ),
}

# Words in a deed's name that suggest its kind.
NAME_HINTS = {
    NOT_A_DEED: _words(
        "tax jail steuer gefängnis impôt impôts taxe prison impuesto cárcel tassa prigione"
        " belasting gevangenis podatek więzienie налог тюрьма"
    ),
    STATION: KINDS[STATION]
    | _words("line südbahnhof westbahnhof nordbahnhof ostbahnhof hauptbahnhof дорога"),
    DICE: KINDS[DICE]
    | _words(
        "electric works waterworks elektrizitätswerk wasserwerk elektriciteitsbedrijf"
        " waterleiding elektrownia wodociągi электростанция водопровод"
    ),
}

NOTHING = _words("none null nil nan na false keine aucun aucune ninguno nessuno geen brak нет")
