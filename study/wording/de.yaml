# The participant's interface in German. Words in {braces} are filled in.
# This translation is model-written: have a native speaker read it before a study.

# The page
progress: Fortschritt in der Studie
saved: Ihre Arbeit wird laufend gespeichert
your_code: "Ihr Teilnahmecode: {code}"
continue: Weiter
start: Starten
back: Zurück

# Joining
consent_text: |
  # Teilnahme an der Studie

  In dieser Studie übersetzen oder korrigieren Sie Texte. Die Seite zeichnet auf, was Sie auf ihr
  tun: welche Tasten Sie drücken, was Sie ändern, wann das geschieht und wie Sie die Fragen
  beantworten. Außerhalb dieser Seite wird nichts aufgezeichnet.

  Die Teilnahme ist freiwillig. Sie können jederzeit aufhören und Ihre Daten über den Link am Ende
  der Seite löschen.
agree: Ich willige in die Teilnahme ein
decline: Nein, danke
declined: Es wurde nichts aufgezeichnet. Sie können diese Seite schließen.
started_here: In diesem Browser hat bereits jemand mit dieser Studie begonnen. Waren Sie das?
go_on: Ja, fortsetzen
new_here: Nein, ich nehme neu teil
full: Diese Studie hat bereits genügend Teilnehmende. Vielen Dank für Ihr Interesse.
already_started: Sie haben diese Studie bereits an anderer Stelle begonnen. Machen Sie dort weiter oder bitten Sie die Studienleitung um Ihren persönlichen Link.
unknown_link: Dieser Link ist ungültig. Bitte prüfen Sie, ob er vollständig ist.

# Before a task
next_task: Ihre nächste Aufgabe
practice: Übung
brief_practice: Dies ist nur eine Übung. Lassen Sie sich Zeit und probieren Sie die Tasten aus.
brief_scratch: Übersetzen Sie jedes Segment des Textes und bestätigen Sie es, wenn Sie zufrieden sind.
brief_post_edit: Jedes Segment enthält zunächst eine maschinelle Übersetzung. Korrigieren Sie diese und bestätigen Sie sie, wenn Sie zufrieden sind.
brief_suggestions: Übersetzen Sie jedes Segment. Während Sie tippen, schlägt der Computer eine Fortsetzung vor. Übernehmen Sie, was passt, und tippen Sie andernfalls einfach weiter.
brief_in_box: Der Computer schreibt eine Übersetzung in das Eingabefeld. Gehen Sie zum ersten Fehler und tippen Sie dort Ihre Korrektur; der Rest wird dann neu übersetzt.
brief_from_match: Jedes Segment beginnt mit der Übersetzung eines ähnlichen, sofern das Translation Memory eines enthält. Passen Sie sie an und bestätigen Sie, wenn Sie zufrieden sind.
brief_match: Unter jedem Segment steht das ähnlichste aus dem Translation Memory mit seiner Übersetzung. Wörter, die nur im alten Segment vorkommen, sind durchgestrichen, neue sind unterstrichen.
brief_confidence: Bei gepunktet unterstrichenen Wörtern ist sich der Computer nicht sicher.
brief_resources: Sie dürfen Wörterbücher und andere Hilfsmittel verwenden.
brief_no_resources: Bitte bleiben Sie auf dieser Seite und verwenden Sie weder Wörterbücher noch andere Übersetzungshilfen.
brief_no_way_back: Zu einem bestätigten Segment können Sie nicht mehr zurückkehren.
typing: Tipptest
brief_typing: Tippen Sie den folgenden Text in Ihrem gewohnten Tempo ab und bestätigen Sie ihn. So wird gemessen, wie Sie normalerweise tippen.

# Keys
key_tab: Tab
key_enter: Eingabe
key_control: Strg
key_alt: Alt
key_escape: Esc
key_page_up: Bild ↑
key_page_down: Bild ↓
hint_word: Ein Wort übernehmen
hint_step: Nächstes Wort
hint_select: Ein Wort markieren
hint_all: Alles übernehmen
hint_step_all: Angezeigte Wörter überspringen
hint_selection: Auswahl oder alles übernehmen
hint_choose: Auswählen
hint_number: Den Vorschlag mit dieser Nummer übernehmen
hint_dismiss: Vorschlag ausblenden; Tab verlässt dann das Eingabefeld
hint_leave: Tab verlässt danach das Eingabefeld
hint_confirm: Segment bestätigen
hint_move: Vorheriges oder nächstes Segment

# A task
task: Übersetzung
languages: "{source} – {target}"
confirmed_count: "{done} von {total} bestätigt"
translation_of: Ihr Text für Segment {number}
reopen: Segment {number} öffnen.
confirm: Bestätigen
reject: Anderer Vorschlag
suggestions: Vorschläge
suggestion: "Vorschlag: {text}"
empty: Bitte schreiben Sie etwas, bevor Sie bestätigen.
no_suggestions: Im Moment gibt es keine Vorschläge. Bitte tippen Sie weiter.
match_score: "{score} % Übereinstimmung im Translation Memory"
no_match: Kein Treffer im Translation Memory
all_confirmed: Alle Segmente sind bestätigt. Sie können weiterhin ein Segment anklicken, um es zu ändern.
finish_task: Aufgabe abschließen

# Terms, look-up and the assistant
consent_assistant: In dieser Studie können Sie einen KI-Assistenten fragen. Dabei werden jedes Mal das Segment, Ihre bisherige Übersetzung und Ihre Eingabe an {server} gesendet, wo das Sprachmodell {model} läuft. Ihre Fragen und die Antworten werden aufgezeichnet.
consent_assistant_here: In dieser Studie können Sie einen KI-Assistenten fragen. Dabei werden jedes Mal das Segment, Ihre bisherige Übersetzung und Ihre Eingabe an das Sprachmodell {model} auf dem Rechner der Studie gesendet. Ihre Fragen und die Antworten werden aufgezeichnet.
brief_terms: Termini sind im Ausgangstext unterstrichen und darunter aufgelistet. Ein Klick auf eine Übersetzung fügt sie am Cursor oder anstelle der markierten Wörter ein.
brief_aids: Die Hilfsmittel stehen unter dem geöffneten Segment. Darin wählen Sie mit den Pfeiltasten, fügen mit der Eingabetaste ein und kehren mit Esc zu Ihrem Text zurück.
brief_only_aids: Bitte bleiben Sie auf dieser Seite und nutzen Sie nur deren Hilfsmittel.
hint_terms: Zu den Termini
hint_add_term: Einen eigenen Terminus hinzufügen
hint_concordance: Frühere Übersetzungen nach der Markierung oder Ihrer Eingabe durchsuchen
hint_options: Übersetzungen für jede Wendung des Ausgangstexts zeigen
hint_wordings: Andere Formulierungen für die markierten Wörter zeigen
hint_assistant: Den Assistenten zur Markierung oder zum Segment fragen
aid_terms: Termini
aid_add_term: Terminus hinzufügen
aid_concordance: Konkordanz
aid_options: Übersetzungsoptionen
aid_wordings: Andere Formulierungen
aid_assistant: Assistent
aid_close: Schließen
aid_waiting: Einen Moment …
aid_failed: Es kam keine Antwort. Versuchen Sie es erneut oder machen Sie ohne weiter.
aid_nothing: Nichts gefunden.
terms_none: Keine in diesem Segment
term_not: nicht
term_own: eigener
term_source: Terminus im Ausgangstext
term_target: Seine Übersetzung
term_add: Hinzufügen
term_added: Der Terminus wurde hinzugefügt.
term_remove: Entfernen
concordance_query: Wort oder Wendung, in beiden Sprachen
concordance_search: Suchen
concordance_count: "Gefundene Sätze: {count}"
concordance_other: Beispiele
percent: "{number} %"
wordings_select: Markieren Sie zuerst einige Wörter Ihrer Übersetzung.
assistant_prompt: Ihre Frage, oder wie umformuliert werden soll
assistant_ask: Fragen
assistant_rewrite: Umformulieren
assistant_about: Zu „{text}“
assistant_about_all: Zum ganzen Segment
assistant_use_part: Markierte Wörter ersetzen
assistant_use_all: Meine Übersetzung ersetzen

# Questionnaires
questions: Einige Fragen
optional: (optional)
required: Bitte beantworten Sie diese Frage.
choose_all: Wählen Sie alles Zutreffende aus.
slider_help: Klicken Sie auf die Linie oder verwenden Sie die Pfeiltasten.
rank_help: Kreuzen Sie die Antworten der Reihe nach an, beginnend mit Ihrer ersten Wahl.
rank_all: Bitte bringen Sie alle Antworten in eine Reihenfolge.
not_a_number: Bitte geben Sie eine Zahl wie 12 oder 2,5 ohne Tausendertrennzeichen ein.
at_least: Der kleinste mögliche Wert ist {number}.
at_most: Der größte mögliche Wert ist {number}.
in_steps: Bitte antworten Sie in Schritten von {number}.

# Breaks and the end
break: Zeit für eine Pause
break_text: Gönnen Sie Ihren Händen und Augen etwas Ruhe. Die Pause zählt nicht als Arbeitszeit.
break_left: Weiter geht es in {time}
sitting_over: Das ist vorerst alles
sitting_opens: "Ihre Arbeit ist gespeichert. Die nächste Sitzung öffnet am {time}. Bewahren Sie diesen Link auf, um zurückzukehren:"
sitting_ready: Willkommen zurück
sitting_ready_text: Ihre nächste Sitzung ist bereit. Beginnen Sie, wenn Sie genug Zeit haben, sie abzuschließen.
saving: Der Rest Ihrer Arbeit wird gespeichert. Bitte lassen Sie diese Seite geöffnet.
finished: Vielen Dank
finished_text: Sie sind fertig, und Ihre gesamte Arbeit ist gespeichert.
complete: Studie abschließen

# Trouble
offline: Es besteht keine Verbindung. Ihre Arbeit bleibt in diesem Browser erhalten und wird gesendet, sobald die Verbindung wiederhergestellt ist.
not_stored: Der Server der Studie kann im Moment nicht speichern; möglicherweise ist sein Speicher voll. Ihre Arbeit bleibt in diesem Browser erhalten. Bitte informieren Sie die Studienleitung.
refused: Ein Fehler ist aufgetreten. Ihre Arbeit bleibt in diesem Browser erhalten. Bitte informieren Sie die Studienleitung.
replaced: Sie haben in einem anderen Tab oder auf einem anderen Gerät weitergearbeitet.
continue_here: Stattdessen hier fortsetzen

# Withdrawing
withdraw: Teilnahme widerrufen
withdraw_text: Alles, was über Sie aufgezeichnet wurde, wird gelöscht, und Ihr Link wird ungültig. Wenn Sie nur eine Pause machen möchten, schließen Sie einfach die Seite und kommen Sie später wieder.
withdraw_understood: Mir ist bewusst, dass dies nicht rückgängig gemacht werden kann.
withdraw_confirm: Meine Daten löschen
withdraw_cancel: Weiter teilnehmen
withdrawn: Sie haben Ihre Teilnahme widerrufen, und Ihre Daten wurden gelöscht.

# Review
review: Begutachtung
review_title: Übersetzungen begutachten
review_consent: |
  # Teilnahme

  In dieser Studie begutachten Sie Übersetzungen. Die Seite zeichnet auf, was Sie darauf tun: Ihre
  Urteile, Ihre Änderungen, die gedrückten Tasten und deren Zeitpunkte. Außerhalb dieser Seite
  wird nichts aufgezeichnet.

  Die Teilnahme ist freiwillig. Sie können jederzeit aufhören und Ihre Daten über den Link am
  Seitenende löschen.
review_waiting: "Die Übersetzungen liegen noch nicht vor. Diese Seite macht von selbst weiter; Sie können auch über diesen Link zurückkommen:"
review_count: "{number} von {total}"
brief_review: "Zu begutachtende Segmente: {total}. Sie erscheinen in zufälliger Reihenfolge, und derselbe Ausgangstext kann mit einer anderen Übersetzung wiederkehren. Sie können unterbrechen und über Ihren Link zurückkommen."
brief_revision: Vergleichen Sie jede Übersetzung mit dem Ausgangstext. Korrigieren Sie, was falsch ist, lassen Sie Richtiges unverändert und bestätigen Sie.
brief_preference: Zu jedem Ausgangstext gibt es zwei Übersetzungen. Geben Sie an, welche besser ist oder dass keine besser ist.
brief_rating: Lesen Sie jede Übersetzung und bewerten Sie sie. Folgen Sie Ihrem ersten überlegten Eindruck.
brief_errors: Markieren Sie jeden Fehler in der Übersetzung und geben Sie Kategorie und Schweregrad an. Markieren Sie Auslassungen im Ausgangstext.
review_source: Ausgangstext
review_translation: Übersetzung
review_first: Übersetzung A
review_second: Übersetzung B
review_before: Das Segment davor
review_after: Das Segment danach
review_reference: Eine Referenzübersetzung
review_comment: Kommentar
review_preference: Welche Übersetzung ist besser?
prefer_first: A ist besser
prefer_tie: Keine ist besser
prefer_second: B ist besser
review_fluency: Wie gut liest sich die Übersetzung, unabhängig von ihrem Sinn?
fluency_1: Unverständlich
fluency_2: Holprig
fluency_3: Unnatürlich
fluency_4: Gut
fluency_5: Einwandfrei
review_adequacy: Wie viel vom Sinn des Ausgangstexts gibt die Übersetzung wieder?
adequacy_1: Nichts
adequacy_2: Wenig
adequacy_3: Viel
adequacy_4: Fast alles
adequacy_5: Alles
key_shift: Umschalt
hint_pick_word: Wort wählen
hint_pick_more: Mehrere wählen
hint_classify: Zur Kategorie
errors_help: Klicken oder ziehen Sie über die Wörter eines Fehlers. Wählen Sie dann die Kategorie und fügen Sie ihn über den Schweregrad hinzu.
errors_category: Kategorie
errors_pick_first: Wählen Sie zuerst die Wörter des Fehlers.
errors_category_first: Wählen Sie zuerst eine Kategorie.
errors_unfinished: Geben Sie den gewählten Wörtern Kategorie und Schweregrad, oder brechen Sie ab.
errors_cancel: Abbrechen
errors_remove: Entfernen
errors_none: Keine Fehler
severity_minor: Leicht
severity_major: Schwer
severity_critical: Kritisch
error_accuracy: Genauigkeit
error_mistranslation: Fehlübersetzung
error_omission: Auslassung
error_addition: Hinzufügung
error_untranslated: Unübersetzt
error_linguistic_conventions: Sprachliche Konventionen
error_grammar: Grammatik
error_spelling: Rechtschreibung
error_punctuation: Zeichensetzung
error_style: Stil
error_register: Register
error_awkward: Umständlich
error_unidiomatic: Unidiomatisch
error_terminology: Terminologie
error_locale_conventions: Regionale Konventionen
error_audience_appropriateness: Eignung für die Zielgruppe
error_design_and_markup: Gestaltung und Auszeichnung
error_transfer: Übertragung
error_completeness: Vollständigkeit
error_content: Inhalt
error_logic: Logik
error_facts: Fakten
error_language: Sprache
error_smoothness: Lesefluss
error_tailoring: Lesergerechtheit
error_sublanguage: Fachsprache
error_idiom: Idiomatik
error_mechanics: Grammatik und Rechtschreibung
error_presentation: Darstellung
error_layout: Layout
error_typography: Typografie
error_organization: Gliederung

# Pick and revise
brief_pick_revise: Jedes Segment beginnt mit einer maschinellen Übersetzung, die darunter noch einmal in Wortgruppen steht. Wählen Sie eine falsch übersetzte Wortgruppe, und nehmen oder tippen Sie eine bessere. Der Computer übersetzt das Segment dann neu und behält alle Ihre Entscheidungen bei.
brief_suggested_pick: Bei der gestrichelt umrandeten Wortgruppe ist sich der Computer am wenigsten sicher.
hint_pick: Nächste Wortgruppe
hint_pick_earlier: Vorige Wortgruppe
hint_pick_selection: Markierte Wörter wählen
hint_pick_suggested: Unsichere Wortgruppe wählen
hint_retranslate: Neu übersetzen
hint_drop_pick: Wortgruppe loslassen; Tab verlässt dann das Eingabefeld
phrases: Die Übersetzung in Wortgruppen
phrase_suggested: Hier ist sich der Computer unsicher
phrase_revised: Von Ihnen geändert
phrase_kept: Das bleibt erhalten
keep_phrase: Behalten
no_retranslation: Der Computer kann im Moment nicht neu übersetzen. Sie können den Text weiter bearbeiten.
