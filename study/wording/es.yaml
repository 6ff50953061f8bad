# The participant's interface in Spanish. Words in {braces} are filled in.
# This translation is model-written: have a native speaker read it before a study.

# The page
progress: Progreso del estudio
saved: Su trabajo se guarda automáticamente
your_code: "Su código de participante: {code}"
continue: Continuar
start: Empezar
back: Volver

# Joining
consent_text: |
  # Participación en el estudio

  En este estudio traducirá o corregirá textos. La página registra lo que usted hace en ella: las
  teclas que pulsa, los cambios que introduce, el momento en que lo hace y sus respuestas a las
  preguntas. No registra nada fuera de esta página.

  La participación es voluntaria. Puede dejar el estudio en cualquier momento y borrar sus datos
  con el enlace que aparece al pie de la página.
agree: Acepto participar
decline: No, gracias
declined: No se ha registrado nada. Puede cerrar esta página.
started_here: Alguien ha empezado este estudio en este navegador. ¿Ha sido usted?
go_on: Sí, continuar
new_here: No, soy otra persona
full: Este estudio ya tiene todos los participantes que necesita. Gracias por su interés.
already_started: Ya ha empezado este estudio en otro lugar. Continúe allí o pida su enlace personal al equipo de investigación.
unknown_link: Este enlace no es válido. Compruebe que esté completo.

# Before a task
next_task: Su próxima tarea
practice: Práctica
brief_practice: Esto es solo una práctica. Tómese su tiempo y pruebe las teclas.
brief_scratch: Traduzca cada segmento del texto y confírmelo cuando le parezca bien.
brief_post_edit: Cada segmento se abre con una traducción automática. Corríjala y confírmela cuando le parezca bien.
brief_suggestions: Traduzca cada segmento. Mientras escribe, el sistema le sugiere cómo seguir. Acepte lo que sea correcto y, cuando no lo sea, simplemente siga escribiendo.
brief_in_box: El sistema escribe una traducción en el cuadro. Vaya al primer error y escriba lo correcto; el resto se vuelve a traducir.
brief_from_match: Cada segmento se abre con la traducción de uno parecido, si lo hay en la memoria de traducción. Adáptela y confírmela cuando le parezca bien.
brief_match: Debajo de cada segmento aparece el más parecido de la memoria de traducción, con su traducción. Las palabras que solo tiene el segmento antiguo están tachadas, y las nuevas, subrayadas.
brief_confidence: Las palabras subrayadas con puntos son aquellas de las que el sistema no está seguro.
brief_resources: Puede usar diccionarios y otros recursos.
brief_no_resources: No salga de esta página ni use diccionarios u otras herramientas de traducción.
brief_no_way_back: No podrá volver a un segmento después de confirmarlo.
typing: Prueba de tecleo
brief_typing: Copie el texto siguiente a su ritmo habitual y confírmelo. Así se mide cómo teclea normalmente.

# Keys
key_tab: Tab
key_enter: Intro
key_control: Ctrl
key_alt: Alt
key_escape: Esc
key_page_up: Re Pág
key_page_down: Av Pág
hint_word: Aceptar una palabra
hint_step: Palabra siguiente
hint_select: Seleccionar una palabra
hint_all: Aceptar todo
hint_step_all: Pasar las palabras mostradas
hint_selection: Aceptar la selección, o todo
hint_choose: Elegir
hint_number: Aceptar la sugerencia con ese número
hint_dismiss: Ocultar la sugerencia; después, Tab sale del cuadro
hint_leave: Permitir que Tab salga del cuadro
hint_confirm: Confirmar el segmento
hint_move: Segmento anterior o siguiente

# A task
task: Traducción
languages: "{source} – {target}"
confirmed_count: "Confirmados: {done} de {total}"
translation_of: Su texto para el segmento {number}
reopen: Abrir el segmento {number}.
confirm: Confirmar
reject: Otra sugerencia
suggestions: Sugerencias
suggestion: "Sugerencia: {text}"
empty: Escriba algo antes de confirmar.
no_suggestions: No hay sugerencias en este momento. Siga escribiendo.
match_score: "Coincidencia del {score} % en la memoria de traducción"
no_match: No hay coincidencias en la memoria de traducción
all_confirmed: Todos los segmentos están confirmados. Todavía puede hacer clic en cualquiera para modificarlo.
finish_task: Terminar esta tarea

# Terms, look-up and the assistant
consent_assistant: En este estudio puede consultar a un asistente de IA. Cada vez que lo haga, el segmento, su traducción en curso y lo que le escriba se envían a {server}, que ejecuta el modelo de lenguaje {model}. Sus preguntas y las respuestas quedan registradas.
consent_assistant_here: En este estudio puede consultar a un asistente de IA. Cada vez que lo haga, el segmento, su traducción en curso y lo que le escriba se envían al modelo de lenguaje {model}, en el ordenador que aloja el estudio. Sus preguntas y las respuestas quedan registradas.
brief_terms: Los términos aparecen subrayados en el original y en una lista debajo. Haga clic en una traducción para insertarla en el cursor o en lugar de las palabras seleccionadas.
brief_aids: Las ayudas están debajo del segmento abierto. En una ayuda, las flechas eligen, Intro inserta y Esc vuelve a su texto.
brief_only_aids: Por favor, permanezca en esta página y use solo las ayudas que ofrece.
hint_terms: Ir a los términos
hint_add_term: Añadir un término propio
hint_concordance: Buscar la selección, o lo que escriba, en traducciones anteriores
hint_options: Mostrar traducciones de cada expresión del original
hint_wordings: Mostrar otras formas de decir las palabras seleccionadas
hint_assistant: Preguntar al asistente por la selección o el segmento
aid_terms: Términos
aid_add_term: Añadir un término
aid_concordance: Concordancias
aid_options: Opciones de traducción
aid_wordings: Otras formulaciones
aid_assistant: Asistente
aid_close: Cerrar
aid_waiting: Un momento…
aid_failed: No ha habido respuesta. Vuelva a intentarlo o siga sin esta ayuda.
aid_nothing: No se ha encontrado nada.
terms_none: Ninguno en este segmento
term_not: "no"
term_own: propio
term_source: Término del original
term_target: Su traducción
term_add: Añadir
term_added: Se ha añadido el término.
term_remove: Quitar
concordance_query: Una palabra o expresión, en cualquier idioma
concordance_search: Buscar
concordance_count: "Frases encontradas: {count}"
concordance_other: Ejemplos
percent: "{number} %"
wordings_select: Seleccione primero algunas palabras de su traducción.
assistant_prompt: Su pregunta, o cómo reescribir
assistant_ask: Preguntar
assistant_rewrite: Reescribir
assistant_about: Sobre «{text}»
assistant_about_all: Sobre todo el segmento
assistant_use_part: Sustituir las palabras seleccionadas
assistant_use_all: Sustituir mi traducción

# Questionnaires
questions: Algunas preguntas
optional: (opcional)
required: Responda a esta pregunta.
choose_all: Marque todas las opciones que correspondan.
slider_help: Haga clic en la línea o use las teclas de flecha.
rank_help: Márquelas por orden, empezando por la que pondría en primer lugar.
rank_all: Ordene todas las opciones.
not_a_number: Escriba un número como 12 o 2,5, sin separador de miles.
at_least: El valor mínimo es {number}.
at_most: El valor máximo es {number}.
in_steps: Responda en incrementos de {number}.

# Breaks and the end
break: Es hora de un descanso
break_text: Descanse las manos y la vista. El descanso no cuenta como tiempo de trabajo.
break_left: Podrá continuar dentro de {time}
sitting_over: Eso es todo por ahora
sitting_opens: "Su trabajo está guardado. La próxima sesión se abre el {time}. Conserve este enlace para volver:"
sitting_ready: Le damos de nuevo la bienvenida
sitting_ready_text: Su próxima sesión está lista. Empiece cuando tenga tiempo para terminarla.
saving: Se está guardando lo último de su trabajo. Mantenga esta página abierta.
finished: Muchas gracias
finished_text: Ha terminado y todo su trabajo está guardado.
complete: Finalizar el estudio

# Trouble
offline: No hay conexión. Su trabajo se conserva en este navegador y se enviará cuando se restablezca la conexión.
not_stored: El servidor del estudio no puede guardar en este momento; puede que su disco esté lleno. Su trabajo se conserva en este navegador. Avise al equipo de investigación.
refused: Se ha producido un error. Su trabajo se conserva en este navegador. Avise al equipo de investigación.
replaced: Ha continuado en otra pestaña o en otro dispositivo.
continue_here: Continuar aquí

# Withdrawing
withdraw: Retirarse del estudio
withdraw_text: Se borrará todo lo que se ha registrado sobre usted y su enlace dejará de funcionar. Si solo quiere hacer una pausa, cierre la página y vuelva más tarde.
withdraw_understood: Entiendo que esta acción no se puede deshacer.
withdraw_confirm: Borrar mis datos
withdraw_cancel: Seguir en el estudio
withdrawn: Se ha retirado del estudio y sus datos se han borrado.

# Review
review: Revisión
review_title: Revisión de traducciones
review_consent: |
  # Participación

  En este estudio revisará traducciones. La página registra lo que hace en ella: sus valoraciones,
  los cambios que introduce, las teclas que pulsa y el momento en que lo hace. No registra nada
  fuera de esta página.

  La participación es voluntaria. Puede dejarlo en cualquier momento y borrar sus datos con el
  enlace que hay al pie de la página.
review_waiting: "Las traducciones aún no están listas para la revisión. Esta página continuará sola; también puede volver con este enlace:"
review_count: "{number} de {total}"
brief_review: "Segmentos por revisar: {total}. Aparecen en orden aleatorio, y un mismo original puede repetirse con otra traducción. Puede parar y volver con su enlace."
brief_revision: Coteje cada traducción con su original. Corrija lo que esté mal, no cambie lo que esté bien y confírmela.
brief_preference: Cada original va con dos traducciones. Indique cuál es mejor o si ninguna lo es.
brief_rating: Lea cada traducción y puntúela. Guíese por su primera impresión meditada.
brief_errors: Marque cada error de la traducción e indique su categoría y su gravedad. Marque las omisiones en el original.
review_source: Original
review_translation: Traducción
review_first: Traducción A
review_second: Traducción B
review_before: El segmento anterior
review_after: El segmento siguiente
review_reference: Una traducción de referencia
review_comment: Comentario
review_preference: ¿Qué traducción es mejor?
prefer_first: A es mejor
prefer_tie: Ninguna es mejor
prefer_second: B es mejor
review_fluency: ¿Qué tal se lee la traducción, al margen de su sentido?
fluency_1: Incomprensible
fluency_2: Poco fluida
fluency_3: Poco natural
fluency_4: Buena
fluency_5: Impecable
review_adequacy: ¿Cuánto del sentido del original transmite la traducción?
adequacy_1: Nada
adequacy_2: Poco
adequacy_3: Bastante
adequacy_4: Casi todo
adequacy_5: Todo
key_shift: Mayús
hint_pick_word: Elegir una palabra
hint_pick_more: Elegir varias
hint_classify: Ir a la categoría
errors_help: Haga clic o arrastre sobre las palabras de un error. Después elija su categoría y añádalo pulsando su gravedad.
errors_category: Categoría
errors_pick_first: Elija primero las palabras del error.
errors_category_first: Elija primero una categoría.
errors_unfinished: Asigne una categoría y una gravedad a las palabras elegidas, o descártelas.
errors_cancel: Descartar
errors_remove: Quitar
errors_none: Sin errores
severity_minor: Leve
severity_major: Grave
severity_critical: Crítico
error_accuracy: Exactitud
error_mistranslation: Error de sentido
error_omission: Omisión
error_addition: Adición
error_untranslated: Sin traducir
error_linguistic_conventions: Convenciones lingüísticas
error_grammar: Gramática
error_spelling: Ortografía
error_punctuation: Puntuación
error_style: Estilo
error_register: Registro
error_awkward: Redacción torpe
error_unidiomatic: Poco idiomático
error_terminology: Terminología
error_locale_conventions: Convenciones locales
error_audience_appropriateness: Adecuación al público
error_design_and_markup: Diseño y marcado
error_transfer: Transferencia
error_completeness: Integridad
error_content: Contenido
error_logic: Lógica
error_facts: Datos
error_language: Lengua
error_smoothness: Fluidez
error_tailoring: Adaptación al lector
error_sublanguage: Lenguaje especializado
error_idiom: Idiomaticidad
error_mechanics: Gramática y ortografía
error_presentation: Presentación
error_layout: Maquetación
error_typography: Tipografía
error_organization: Organización

# Pick and revise
brief_pick_revise: Cada segmento se abre con una traducción automática, que se repite debajo dividida en fragmentos. Señale un fragmento mal traducido y elija o escriba uno mejor. El ordenador vuelve a traducir el segmento y conserva todas sus decisiones.
brief_suggested_pick: El fragmento con borde discontinuo es aquel del que el ordenador está menos seguro.
hint_pick: Fragmento siguiente
hint_pick_earlier: Fragmento anterior
hint_pick_selection: Señalar las palabras seleccionadas
hint_pick_suggested: Señalar el fragmento dudoso
hint_retranslate: Volver a traducir
hint_drop_pick: Soltar el fragmento; después, Tab sale del cuadro
phrases: La traducción por fragmentos
phrase_suggested: El ordenador no está seguro de esto
phrase_revised: Lo ha cambiado usted
phrase_kept: Esto se conserva
keep_phrase: Conservar
no_retranslation: El ordenador no puede volver a traducir en este momento. Puede seguir editando el texto.
