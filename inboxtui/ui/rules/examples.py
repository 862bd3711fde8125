"""Questions to start a rule from."""

EXAMPLES = {
    "Is this a receipt or a shipping notice?": "receipts",
    "Is this an advertisement or a special offer?": "promotions",
    "Is this a newsletter?": "newsletters",
    "Is this a bill that I have to pay?": "bills",
    "Is this a personal message from a friend or relative?": "personal",
    "Is this from my child's school?": "school",
    "Is this about a flight, a train or a hotel booking?": "travel",
    "Is this a sign-in code or a security alert?": "security",
    "Is this a social network notification?": "social",
    "Is this about planned maintenance or an outage?": "outages",
    "Is this a scam or phishing?": "scams",
    "Это реклама?": "реклама",
    "Это чек или уведомление о доставке?": "чеки",
}
