BEFORE_LINK = "à, sur"
DOMAINS = "domaine"

PASSWORDS = "mot de passe, mdp, code secret"
CODES = "digicode, clé (de produit|d'activation|de licence)"
NO_CODES = "code (postal|de réservation|de suivi)"
CARDS = "carte"

IS = "est, sera"
CHANGE = "chang*, modifi*, réinitialis*, votre, ton"
TO = "en, par"
SET = "chang*, remplac*"
USING = "avec"
ENTER = "saisi(r|ssez|ssant), entrez, tapez"

HARMLESS = "expir*, oublié, faible, valide, incorrect, aujourd'hui"
