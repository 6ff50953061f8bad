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
