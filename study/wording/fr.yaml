# The participant's interface in French. Words in {braces} are filled in.
# This translation is model-written: have a native speaker read it before a study.
# The spaces before a colon, a semicolon and a question mark are no-break spaces.

# The page
progress: Progression dans l’étude
saved: Votre travail est enregistré au fur et à mesure
your_code: "Votre code de participation : {code}"
continue: Continuer
start: Commencer
back: Retour

# Joining
consent_text: |
  # Participer à l’étude

  Dans cette étude, vous traduirez ou corrigerez des textes. La page enregistre ce que vous y
  faites : les touches sur lesquelles vous appuyez, les modifications que vous apportez, le moment
  de chaque action et vos réponses aux questions. Rien n’est enregistré en dehors de cette page.

  La participation est volontaire. Vous pouvez arrêter à tout moment et effacer vos données grâce
  au lien situé en bas de la page.
agree: J’accepte de participer
decline: Non, merci
declined: Rien n’a été enregistré. Vous pouvez fermer cette page.
started_here: Quelqu’un a commencé cette étude dans ce navigateur. Était-ce vous ?
go_on: Oui, continuer
new_here: Non, je suis une autre personne
full: Cette étude a déjà tous les participants nécessaires. Merci de votre intérêt.
already_started: Vous avez commencé cette étude ailleurs. Poursuivez-la là où vous l’avez commencée, ou demandez votre lien personnel à l’équipe de recherche.
unknown_link: Ce lien n’est pas valide. Veuillez vérifier qu’il est complet.

# Before a task
next_task: Votre prochaine tâche
practice: Entraînement
brief_practice: Il ne s’agit que d’un entraînement. Prenez votre temps et essayez les touches.
brief_scratch: Traduisez chaque segment du texte, puis validez-le lorsqu’il vous convient.
brief_post_edit: Chaque segment s’ouvre avec une traduction automatique. Corrigez-la, puis validez-la lorsqu’elle vous convient.
brief_suggestions: Traduisez chaque segment. Pendant que vous tapez, l’ordinateur vous suggère une suite. Acceptez ce qui est juste ; sinon, continuez simplement à taper.
brief_in_box: L’ordinateur écrit une traduction dans la zone de saisie. Allez à la première erreur et tapez votre correction ; la suite est alors retraduite.
brief_from_match: Chaque segment s’ouvre avec la traduction d’un segment proche, si la mémoire de traduction en contient un. Adaptez-la, puis validez-la quand elle vous convient.
brief_match: Sous chaque segment figure le plus proche de la mémoire de traduction, avec sa traduction. Les mots propres à l’ancien segment sont barrés, et les nouveaux sont soulignés.
brief_confidence: Les mots soulignés en pointillé sont ceux dont l’ordinateur n’est pas sûr.
brief_resources: Vous pouvez utiliser des dictionnaires et d’autres ressources.
brief_no_resources: Veuillez rester sur cette page et n’utiliser ni dictionnaire ni autre outil de traduction.
brief_no_way_back: Vous ne pourrez pas revenir à un segment après l’avoir validé.
typing: Exercice de frappe
brief_typing: Recopiez le texte qui suit à votre rythme habituel, puis validez-le. Cet exercice mesure votre façon habituelle de taper.

# Keys
key_tab: Tab
key_enter: Entrée
key_control: Ctrl
key_alt: Alt
key_escape: Échap
key_page_up: Page préc.
key_page_down: Page suiv.
hint_word: Accepter un mot
hint_step: Mot suivant
hint_select: Sélectionner un mot
hint_all: Tout accepter
hint_step_all: Passer les mots affichés
hint_selection: Accepter la sélection, ou tout
hint_choose: Choisir
hint_number: Accepter la suggestion qui porte ce numéro
hint_dismiss: Masquer la suggestion ; Tab quitte alors la zone de saisie
hint_leave: Permettre à Tab de quitter la zone de saisie
hint_confirm: Valider le segment
hint_move: Segment précédent ou suivant

# A task
task: Traduction
languages: "{source} – {target}"
confirmed_count: "Validés : {done} sur {total}"
translation_of: Votre texte pour le segment {number}
reopen: Ouvrir le segment {number}.
confirm: Valider
reject: Autre suggestion
suggestions: Suggestions
suggestion: "Suggestion : {text}"
empty: Veuillez écrire quelque chose avant de valider.
no_suggestions: Il n’y a pas de suggestion pour le moment. Veuillez continuer à taper.
match_score: "Correspondance à {score} % dans la mémoire de traduction"
no_match: Aucune correspondance dans la mémoire de traduction
all_confirmed: Tous les segments sont validés. Vous pouvez encore cliquer sur l’un d’eux pour le modifier.
finish_task: Terminer cette tâche

# Terms, look-up and the assistant
consent_assistant: Dans cette étude, vous pouvez interroger un assistant d’IA. À chaque demande, le segment, votre traduction en cours et ce que vous lui écrivez sont envoyés à {server}, qui exécute le modèle de langue {model}. Vos questions et ses réponses sont enregistrées.
consent_assistant_here: Dans cette étude, vous pouvez interroger un assistant d’IA. À chaque demande, le segment, votre traduction en cours et ce que vous lui écrivez sont envoyés au modèle de langue {model}, sur l’ordinateur qui héberge l’étude. Vos questions et ses réponses sont enregistrées.
brief_terms: Les termes sont soulignés dans la source et listés en dessous. Cliquez sur une traduction pour l’insérer au curseur, ou à la place des mots sélectionnés.
brief_aids: Les aides se trouvent sous le segment ouvert. Dans une aide, les flèches servent à choisir, Entrée insère et Échap ramène à votre texte.
brief_only_aids: Merci de rester sur cette page et de n’utiliser que les aides qu’elle propose.
hint_terms: Aller aux termes
hint_add_term: Ajouter votre propre terme
hint_concordance: Chercher la sélection, ou ce que vous tapez, dans des traductions antérieures
hint_options: Afficher des traductions pour chaque expression de la source
hint_wordings: Afficher d’autres formulations des mots sélectionnés
hint_assistant: Interroger l’assistant sur la sélection ou le segment
aid_terms: Termes
aid_add_term: Ajouter un terme
aid_concordance: Concordancier
aid_options: Options de traduction
aid_wordings: Autres formulations
aid_assistant: Assistant
aid_close: Fermer
aid_waiting: Un instant…
aid_failed: Pas de réponse. Réessayez, ou continuez sans cette aide.
aid_nothing: Aucun résultat.
terms_none: Aucun dans ce segment
term_not: pas
term_own: le vôtre
term_source: Terme de la source
term_target: Sa traduction
term_add: Ajouter
term_added: Le terme a été ajouté.
term_remove: Supprimer
concordance_query: Un mot ou une expression, dans les deux langues
concordance_search: Chercher
concordance_count: "Phrases trouvées : {count}"
concordance_other: Exemples
percent: "{number} %"
wordings_select: Sélectionnez d’abord quelques mots de votre traduction.
assistant_prompt: Votre question, ou comment reformuler
assistant_ask: Demander
assistant_rewrite: Reformuler
assistant_about: À propos de « {text} »
assistant_about_all: À propos de tout le segment
assistant_use_part: Remplacer les mots sélectionnés
assistant_use_all: Remplacer ma traduction

# Questionnaires
questions: Quelques questions
optional: (facultatif)
required: Veuillez répondre à cette question.
choose_all: Cochez toutes les réponses qui conviennent.
slider_help: Cliquez sur la ligne ou utilisez les touches fléchées.
rank_help: Cochez les réponses dans l’ordre, en commençant par votre premier choix.
rank_all: Veuillez classer toutes les réponses.
not_a_number: Veuillez saisir un nombre comme 12 ou 2,5, sans séparateur de milliers.
at_least: La valeur minimale est {number}.
at_most: La valeur maximale est {number}.
in_steps: Veuillez répondre par incréments de {number}.

# Breaks and the end
break: C’est l’heure de la pause
break_text: Reposez vos mains et vos yeux. La pause ne compte pas comme temps de travail.
break_left: Vous pourrez continuer dans {time}
sitting_over: C’est tout pour le moment
sitting_opens: "Votre travail est enregistré. La prochaine séance ouvrira le {time}. Conservez ce lien pour revenir :"
sitting_ready: Bon retour parmi nous
sitting_ready_text: Votre prochaine séance est prête. Commencez lorsque vous aurez le temps de la terminer.
saving: Enregistrement de la fin de votre travail. Veuillez laisser cette page ouverte.
finished: Merci
finished_text: Vous avez terminé, et tout votre travail est enregistré.
complete: Terminer l’étude

# Trouble
offline: Il n’y a pas de connexion. Votre travail est conservé dans ce navigateur et sera envoyé dès qu’elle sera rétablie.
not_stored: Le serveur de l’étude ne peut rien enregistrer pour le moment ; son disque est peut-être plein. Votre travail est conservé dans ce navigateur. Veuillez prévenir l’équipe de recherche.
refused: Une erreur s’est produite. Votre travail est conservé dans ce navigateur. Veuillez prévenir l’équipe de recherche.
replaced: Vous avez continué dans un autre onglet ou sur un autre appareil.
continue_here: Continuer plutôt ici

# Withdrawing
withdraw: Se retirer de l’étude
withdraw_text: Tout ce qui a été enregistré à votre sujet sera effacé, et votre lien ne fonctionnera plus. Pour faire simplement une pause, fermez la page et revenez plus tard.
withdraw_understood: Je comprends que cette action est irréversible.
withdraw_confirm: Effacer mes données
withdraw_cancel: Rester dans l’étude
withdrawn: Votre retrait a été pris en compte et vos données ont été effacées.

# Review
review: Évaluation
review_title: Évaluation de traductions
review_consent: |
  # Participation

  Dans cette étude, vous évaluez des traductions. La page enregistre ce que vous y faites : vos
  jugements, vos modifications, les touches sur lesquelles vous appuyez et le moment où vous le
  faites. Elle n’enregistre rien en dehors de cette page.

  La participation est volontaire. Vous pouvez arrêter à tout moment et effacer vos données grâce
  au lien en bas de page.
review_waiting: "Les traductions ne sont pas encore prêtes. Cette page continuera d’elle-même ; vous pouvez aussi revenir avec ce lien :"
review_count: "{number} sur {total}"
brief_review: "Segments à évaluer : {total}. Ils sont présentés dans un ordre aléatoire, et un même original peut revenir avec une autre traduction. Vous pouvez vous arrêter et revenir avec votre lien."
brief_revision: Comparez chaque traduction à son original. Corrigez ce qui est faux, ne changez rien à ce qui est juste, puis confirmez.
brief_preference: Chaque original est accompagné de deux traductions. Indiquez laquelle est la meilleure, ou qu’aucune ne l’est.
brief_rating: Lisez chaque traduction et notez-la. Fiez-vous à votre première impression réfléchie.
brief_errors: Marquez chaque erreur de la traduction, puis indiquez sa catégorie et sa gravité. Marquez les omissions dans l’original.
review_source: Original
review_translation: Traduction
review_first: Traduction A
review_second: Traduction B
review_before: Le segment précédent
review_after: Le segment suivant
review_reference: Une traduction de référence
review_comment: Commentaire
review_preference: Quelle traduction est la meilleure ?
prefer_first: A est meilleure
prefer_tie: Aucune n’est meilleure
prefer_second: B est meilleure
review_fluency: Comment se lit la traduction, indépendamment de son sens ?
fluency_1: Incompréhensible
fluency_2: Laborieuse
fluency_3: Peu naturelle
fluency_4: Bonne
fluency_5: Irréprochable
review_adequacy: Quelle part du sens de l’original la traduction rend-elle ?
adequacy_1: Rien
adequacy_2: Peu
adequacy_3: Une bonne part
adequacy_4: Presque tout
adequacy_5: Tout
key_shift: Maj
hint_pick_word: Choisir un mot
hint_pick_more: En choisir plusieurs
hint_classify: Aller à la catégorie
errors_help: Cliquez ou glissez sur les mots d’une erreur. Choisissez ensuite sa catégorie, puis ajoutez-la par sa gravité.
errors_category: Catégorie
errors_pick_first: Choisissez d’abord les mots de l’erreur.
errors_category_first: Choisissez d’abord une catégorie.
errors_unfinished: Donnez une catégorie et une gravité aux mots choisis, ou annulez.
errors_cancel: Annuler
errors_remove: Retirer
errors_none: Aucune erreur
severity_minor: Mineure
severity_major: Majeure
severity_critical: Critique
error_accuracy: Exactitude
error_mistranslation: Erreur de sens
error_omission: Omission
error_addition: Ajout
error_untranslated: Non traduit
error_linguistic_conventions: Conventions linguistiques
error_grammar: Grammaire
error_spelling: Orthographe
error_punctuation: Ponctuation
error_style: Style
error_register: Registre
error_awkward: Maladresse
error_unidiomatic: Non idiomatique
error_terminology: Terminologie
error_locale_conventions: Conventions régionales
error_audience_appropriateness: Adéquation au public
error_design_and_markup: Mise en forme et balisage
error_transfer: Transfert
error_completeness: Intégralité
error_content: Contenu
error_logic: Logique
error_facts: Faits
error_language: Langue
error_smoothness: Fluidité
error_tailoring: Adaptation au lecteur
error_sublanguage: Langue de spécialité
error_idiom: Idiomaticité
error_mechanics: Grammaire et orthographe
error_presentation: Présentation
error_layout: Mise en page
error_typography: Typographie
error_organization: Organisation

# Pick and revise
brief_pick_revise: Chaque segment s’ouvre sur une traduction automatique, reprise en dessous par groupes de mots. Désignez un groupe mal traduit, puis choisissez ou tapez une meilleure formulation. L’ordinateur retraduit alors le segment en gardant tous vos choix.
brief_suggested_pick: Le groupe encadré de tirets est celui dont l’ordinateur est le moins sûr.
hint_pick: Groupe suivant
hint_pick_earlier: Groupe précédent
hint_pick_selection: Désigner les mots sélectionnés
hint_pick_suggested: Désigner le groupe douteux
hint_retranslate: Retraduire
hint_drop_pick: Relâcher le groupe, puis Tab quitte la zone de saisie
phrases: La traduction par groupes de mots
phrase_suggested: L’ordinateur n’en est pas sûr
phrase_revised: Vous l’avez modifié
phrase_kept: Ce groupe est conservé
keep_phrase: Garder
no_retranslation: L’ordinateur ne peut pas retraduire pour le moment. Vous pouvez toujours modifier le texte.
