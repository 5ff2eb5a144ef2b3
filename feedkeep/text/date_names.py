"""The names of months and time zones that dates are read with."""

# English, German, French, Spanish, Italian, Portuguese, Dutch, Scandinavian, Polish, Turkish,
# Indonesian and Russian. No name here means two different months.
MONTH_NAMES = (
    "jan january januar jän jänner janv janvier ene enero gen gennaio janeiro januari sty stycznia "
    "oca ocak янв января",
    "feb february februar fév févr février fevrier febrero febbraio fev fevereiro februari lut lutego "
    "şub şubat фев февр февраля",
    "mar march mär märz mrz mars marzo março mrt maart marts marca mart maret мар марта",
    "apr april avr avril abr abril aprile kwi kwietnia nis nisan апр апреля",
    "may mai mayo mag maggio maio mei maj maja mayıs май мая",
    "jun june juni juin junio giu giugno junho cze czerwca haz haziran июн июня",
    "jul july juli juil juillet julio lug luglio julho lip lipca tem temmuz июл июля",
    "aug august aoû août aout ago agosto augustus augusti sie sierpnia ağu ağustos agu agustus авг августа",
    "sep sept september septembre septiembre set settembre setembro wrz września eyl eylül сен сент сентября",
    "oct october okt oktober octobre octubre ott ottobre out outubro paź października eki ekim окт октября",
    "nov november novembre noviembre novembro lis listopada kas kasım ноя нояб ноября",
    "dec december dez dezember déc décembre decembre dic diciembre dicembre dezembro des desember gru "
    "grudnia ara aralık дек декабря",
)
MONTHS = {name: month for month, names in enumerate(MONTH_NAMES, start=1) for name in names.split()}

ZONES_BY_HOURS = {
    -10: "hst",
    -9: "akst",
    -8: "pst akdt",
    -7: "pdt mst",
    -6: "mdt",
    -5: "est cdt",
    -4: "edt",
    -3: "adt brt art",
    0: "z ut utc gmt wet",
    1: "bst cet mez west wat",
    2: "cest mesz eet sast",
    3: "eest msk eat idt",
    5: "pkt",
    7: "ict wib",
    8: "hkt sgt awst myt pht",
    9: "jst kst",
    9.5: "acst",
    10: "aest",
    10.5: "acdt",
    11: "aedt",
    12: "nzst",
    13: "nzdt",
}
ZONE_HOURS = {name: hours for hours, names in ZONES_BY_HOURS.items() for name in names.split()}

# Names that several places use, with the hours that each language means by them.
AMBIGUOUS_ZONES: dict[str, dict[str, float]] = {
    "cst": {"zh": 8, "en-us": -6},
    "ist": {"hi": 5.5, "en-in": 5.5, "en-ie": 1, "he": 2},
    "ast": {"ar": 3, "en-ca": -4},
}
