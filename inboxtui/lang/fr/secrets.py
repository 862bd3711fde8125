BEFORE_LINK = "à, sur"
DOMAINS = "domaine"

PASSWORDS = "mot de passe, mdp, code secret"
CODES = "digicode, clé (de produit|d'activation|de licence|wifi|wi-fi|wpa), cryptogramme[ visuel]"
NO_CODES = "code (postal|de réservation|de suivi)"
CARDS = "carte"

IS = "est, sera"
CHANGE = "chang*, modifi*, réinitialis*, votre, ton"
LOGIN = "identifiant[s]"
TO = "en, par, pour"
SET = "chang*, remplac*"
USING = "avec"
ENTER = "saisi(r|ssez|ssant), entrez, tapez"

HARMLESS = "expir*, oublié, faible, valide, incorrect, aujourd'hui"
