<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es">
<context>
    <name>ConsentScreen</name>
    <message>
        <source>My signatures may be recorded for this study.</source>
        <translation>Mis firmas pueden registrarse para este estudio.</translation>
    </message>
    <message>
        <source>My signature may be shown to participants who will imitate it.</source>
        <translation>Mi firma puede mostrarse a participantes que la imitarán.</translation>
    </message>
    <message>
        <source>My signatures may be shared with other researchers.</source>
        <translation>Mis firmas pueden compartirse con otros investigadores.</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Continuar</translation>
    </message>
    <message>
        <source>No, thank you</source>
        <translation>No, gracias</translation>
    </message>
    <message>
        <source>Please read this, and tick what you agree to.</source>
        <translation>Lea este texto y marque lo que acepta.</translation>
    </message>
</context>
<context>
    <name>DepartureView</name>
    <message>
        <source>The last try, red where it departs</source>
        <translation>El último intento, en rojo donde se aparta</translation>
    </message>
</context>
<context>
    <name>Enrolling</name>
    <message>
        <source>This kiosk will record how you sign: the shape, speed and pressure of {count} signatures. It keeps them encrypted, and uses them only to recognise you here. Each later signature is kept for {days} days, and a rough outline of it for longer, to stop copies. Staff can look at them, and will erase them all whenever you ask.</source>
        <translation>Este terminal registrará cómo firma: la forma, la velocidad y la presión de {count} firmas. Las guarda cifradas y solo las usa para reconocerle aquí. Cada firma posterior se conserva {days} días, y un contorno aproximado durante más tiempo, para impedir copias. El personal puede verlas y las borrará todas cuando usted lo pida.</translation>
    </message>
    <message>
        <source>May we record your signature?</source>
        <translation>¿Podemos registrar su firma?</translation>
    </message>
    <message>
        <source>No, thank you</source>
        <translation>No, gracias</translation>
    </message>
    <message>
        <source>I agree</source>
        <translation>Acepto</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Fuera de servicio</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translation>Gracias</translation>
    </message>
    <message>
        <source>The staff will finish.</source>
        <translation>El personal terminará el proceso.</translation>
    </message>
    <message>
        <source>That one could not be used. Please write your whole signature.</source>
        <translation>Esa no sirve. Escriba su firma completa, por favor.</translation>
    </message>
    <message>
        <source>One was unlike the others, so we need one more.</source>
        <translation>Una era distinta de las demás, así que necesitamos otra.</translation>
    </message>
    <message>
        <source>Please sign as you usually do: {number} of {count}</source>
        <translation>Firme como de costumbre: {number} de {count}</translation>
    </message>
</context>
<context>
    <name>FeedbackCard</name>
    <message>
        <source>Goal: {goal}</source>
        <translation>Objetivo: {goal}</translation>
    </message>
    <message>
        <source>Similarity –</source>
        <translation>Parecido –</translation>
    </message>
    <message>
        <source>After each try you will see here how near it came.</source>
        <translation>Tras cada intento verá aquí cuánto se ha acercado.</translation>
    </message>
    <message>
        <source>Similarity {n}</source>
        <translation>Parecido {n}</translation>
    </message>
    <message>
        <source>Their own signatures: at least {low}</source>
        <translation>Las auténticas: al menos {low}</translation>
    </message>
    <message>
        <source>Red is where yours departs</source>
        <translation>En rojo, donde la suya se aparta</translation>
    </message>
    <message>
        <source>Grey marks a stray touch or a pause, which did not count</source>
        <translation>En gris, un toque accidental o una pausa, que no han contado</translation>
    </message>
    <message>
        <source>As close as their own signatures.</source>
        <translation>Tan parecida como las firmas auténticas.</translation>
    </message>
    <message>
        <source>No one thing stands out. Try it again.</source>
        <translation>No destaca nada en concreto. Inténtelo de nuevo.</translation>
    </message>
</context>
<context>
    <name>IdScreen</name>
    <message>
        <source>Your id</source>
        <translation>Su identificador</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>Siguiente</translation>
    </message>
    <message>
        <source>Enter your id, or scan your badge.</source>
        <translation>Escriba su identificador o pase su tarjeta.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Borrar</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>Personal</translation>
    </message>
</context>
<context>
    <name>InstrumentNotice</name>
    <message>
        <source>That was not recorded. Please write with the pen.</source>
        <translation>Eso no se ha registrado. Escriba con el lápiz, por favor.</translation>
    </message>
    <message>
        <source>That was not recorded. Please write with your finger.</source>
        <translation>Eso no se ha registrado. Escriba con el dedo, por favor.</translation>
    </message>
    <message>
        <source>That was not recorded. Please write with the mouse.</source>
        <translation>Eso no se ha registrado. Escriba con el ratón, por favor.</translation>
    </message>
    <message>
        <source>If you did, call the operator, who can allow it with {keys}.</source>
        <translation>Si ya lo hizo, avise al responsable, que puede permitirlo con {keys}.</translation>
    </message>
</context>
<context>
    <name>KioskWindow</name>
    <message>
        <source>One moment, please</source>
        <translation>Un momento, por favor</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Fuera de servicio</translation>
    </message>
    <message>
        <source>Please see the staff.</source>
        <translation>Diríjase al personal, por favor.</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>Personal</translation>
    </message>
</context>
<context>
    <name>PenCheck</name>
    <message>
        <source>Record in pixels</source>
        <translation>Registrar en píxeles</translation>
    </message>
    <message>
        <source>Skip the check</source>
        <translation>Omitir la prueba</translation>
    </message>
    <message>
        <source>Pen check: tap the cross with the pen.</source>
        <translation>Prueba del lápiz: toque la cruz con el lápiz.</translation>
    </message>
    <message>
        <source>Lay the calibration sheet on the tablet, and tap mark {n}.</source>
        <translation>Ponga la hoja de calibración sobre la tableta y toque la marca {n}.</translation>
    </message>
    <message>
        <source>The displays have changed since the tablet was calibrated. Until it is calibrated again, signatures are recorded in pixels.</source>
        <translation>Las pantallas han cambiado desde que se calibró la tableta. Hasta que se calibre de nuevo, las firmas se registran en píxeles.</translation>
    </message>
    <message>
        <source>It may lie anywhere. If you have no sheet, skip the check.</source>
        <translation>Puede estar en cualquier sitio. Si no tiene la hoja, omita la prueba.</translation>
    </message>
    <message>
        <source>Lay the measured box on the tablet, and tap its top left corner.</source>
        <translation>Ponga el recuadro medido sobre la tableta y toque su esquina superior izquierda.</translation>
    </message>
    <message>
        <source>Now tap its top right corner.</source>
        <translation>Ahora toque su esquina superior derecha.</translation>
    </message>
    <message>
        <source>Now tap its bottom right corner.</source>
        <translation>Ahora toque su esquina inferior derecha.</translation>
    </message>
    <message>
        <source>It is {width:g} × {height:g} mm, and may lie anywhere. If you do not have it, skip the check.</source>
        <translation>Mide {width:g} × {height:g} mm y puede estar en cualquier sitio. Si no lo tiene, omita la prueba.</translation>
    </message>
    <message>
        <source>That arrived as a mouse or a finger. If it was the pen, see the Tablet page.</source>
        <translation>Se ha detectado un ratón o un dedo. Si era el lápiz, consulte la página Tablet.</translation>
    </message>
    <message>
        <source>That missed. If it keeps missing, map the tablet to this display.</source>
        <translation>No ha acertado. Si sigue fallando, asigne la tableta a esta pantalla.</translation>
    </message>
    <message>
        <source>The calibration is {off:.0f} mm off. Try again, or calibrate anew.</source>
        <translation>La calibración se desvía {off:.0f} mm. Repita la prueba o calibre de nuevo.</translation>
    </message>
</context>
<context>
    <name>PictureView</name>
    <message>
        <source>Picture of the signature</source>
        <translation>Imagen de la firma</translation>
    </message>
</context>
<context>
    <name>PlaybackView</name>
    <message>
        <source>Playback of the signature</source>
        <translation>Reproducción de la firma</translation>
    </message>
</context>
<context>
    <name>PlayerControls</name>
    <message>
        <source>Play</source>
        <translation>Reproducir</translation>
    </message>
    <message>
        <source>Previous stroke</source>
        <translation>Trazo anterior</translation>
    </message>
    <message>
        <source>Next stroke</source>
        <translation>Trazo siguiente</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>Repetir</translation>
    </message>
    <message>
        <source>In-air path</source>
        <translation>Recorrido en el aire</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>Posición</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>Velocidad</translation>
    </message>
    <message>
        <source>{seconds:.2f} s</source>
        <translation>{seconds:.2f} s</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pausa</translation>
    </message>
</context>
<context>
    <name>SigningScreen</name>
    <message>
        <source>The ink fades as you write, to keep it from onlookers.</source>
        <translation>La tinta se desvanece al escribir, para que nadie la vea.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Borrar</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Listo</translation>
    </message>
    <message>
        <source>Please use the pen.</source>
        <translation>Use el lápiz, por favor.</translation>
    </message>
</context>
<context>
    <name>SimilarityBar</name>
    <message>
        <source>Similarity</source>
        <translation>Parecido</translation>
    </message>
</context>
<context>
    <name>Sitting</name>
    <message>
        <source>One moment, please.</source>
        <translation>Un momento, por favor.</translation>
    </message>
    <message>
        <source>Thank you. That is all for today.</source>
        <translation>Gracias. Eso es todo por hoy.</translation>
    </message>
    <message>
        <source>You have reached the goal. Go on when you are ready.</source>
        <translation>Ha alcanzado el objetivo. Siga cuando quiera.</translation>
    </message>
    <message>
        <source>That was the last try. Go on when you are ready.</source>
        <translation>Ese era el último intento. Siga cuando quiera.</translation>
    </message>
    <message>
        <source>Learn this picture. It is taken away when you go on.</source>
        <translation>Memorice esta imagen. Desaparecerá cuando siga.</translation>
    </message>
    <message>
        <source>Please call the operator, who closes this screen with {keys}.</source>
        <translation>Avise al responsable, que cerrará esta pantalla con {keys}.</translation>
    </message>
    <message>
        <source>This is not saved yet. Please call the operator.</source>
        <translation>Aún no se ha guardado. Avise al responsable, por favor.</translation>
    </message>
    <message>
        <source>We cannot go on just now.</source>
        <translation>Ahora mismo no podemos seguir.</translation>
    </message>
    <message>
        <source>The displays changed, so signing stopped. Resume it to check the pen.</source>
        <translation>Las pantallas han cambiado y la sesión se ha detenido. Reanúdela para probar el lápiz.</translation>
    </message>
</context>
<context>
    <name>TargetPanel</name>
    <message>
        <source>See another of theirs</source>
        <translation>Ver otra de sus firmas</translation>
    </message>
    <message>
        <source>Another of theirs: {n} of {total}</source>
        <translation>Otra de sus firmas: {n} de {total}</translation>
    </message>
    <message>
        <source>Theirs in dark ink, and your try in orange</source>
        <translation>La original en tinta oscura y su intento en naranja</translation>
    </message>
    <message>
        <source>Their name</source>
        <translation>Nombre de la persona</translation>
    </message>
    <message>
        <source>The one to imitate</source>
        <translation>La firma que debe imitar</translation>
    </message>
</context>
<context>
    <name>Verifying</name>
    <message>
        <source>Please sign on the line.</source>
        <translation>Firme sobre la línea, por favor.</translation>
    </message>
    <message>
        <source>Please sign again, as you usually do.</source>
        <translation>Firme otra vez, como de costumbre.</translation>
    </message>
    <message>
        <source>When you have a minute, please ask the staff to take a few more signatures. You will then be recognised more easily.</source>
        <translation>Cuando tenga un momento, pida al personal que tome algunas firmas más. Así se le reconocerá con más facilidad.</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>Aceptada</translation>
    </message>
    <message>
        <source>Thank you.</source>
        <translation>Gracias.</translation>
    </message>
    <message>
        <source>Please sign again</source>
        <translation>Firme otra vez, por favor</translation>
    </message>
    <message>
        <source>Please see the staff</source>
        <translation>Diríjase al personal</translation>
    </message>
    <message>
        <source>They will help you.</source>
        <translation>Le ayudarán.</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Fuera de servicio</translation>
    </message>
    <message>
        <source>Please see the staff.</source>
        <translation>Diríjase al personal, por favor.</translation>
    </message>
</context>
<context>
    <name>VisitRun</name>
    <message>
        <source>We go on in {seconds} s.</source>
        <translation>Seguimos en {seconds} s.</translation>
    </message>
    <message>
        <source>Rest your hand.</source>
        <translation>Descanse la mano.</translation>
    </message>
</context>
<context>
    <name>WritingScreen</name>
    <message>
        <source>Clear</source>
        <translation>Borrar</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Listo</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>Seguir</translation>
    </message>
    <message>
        <source>Enough practice</source>
        <translation>Basta de práctica</translation>
    </message>
</context>
<context>
    <name>advice</name>
    <message>
        <source>left</source>
        <translation>izquierda</translation>
    </message>
    <message>
        <source>middle</source>
        <translation>central</translation>
    </message>
    <message>
        <source>right</source>
        <translation>derecha</translation>
    </message>
    <message>
        <source>That is too little, or too long, to compare.</source>
        <translation>Es demasiado breve, o demasiado larga, para compararla.</translation>
    </message>
    <message>
        <source>{stroke} sits too {way}.</source>
        <translation>{stroke} queda demasiado {way}.</translation>
    </message>
    <message>
        <source>{stroke} takes another path than theirs.</source>
        <translation>{stroke} sigue otro recorrido que en la original.</translation>
    </message>
    <message>
        <source>You lifted the pen in {stroke}; they did not.</source>
        <translation>Ha levantado el lápiz en {stroke}; en la original no se levanta.</translation>
    </message>
    <message>
        <source>They lifted the pen after {stroke}; you did not.</source>
        <translation>En la original se levanta el lápiz tras {stroke}; usted no lo ha hecho.</translation>
    </message>
    <message>
        <source>You added a stroke next to {stroke}.</source>
        <translation>Ha añadido un trazo cerca de donde va {stroke}.</translation>
    </message>
    <message>
        <source>You left out {stroke}.</source>
        <translation>Ha omitido {stroke}.</translation>
    </message>
    <message>
        <source>The {third} part differs most from the picture.</source>
        <translation>La parte {third} es la que más difiere de la imagen.</translation>
    </message>
    <message>
        <source>{stroke} is {percent}% too slow.</source>
        <translation>{stroke} va un {percent}% más despacio de lo debido.</translation>
    </message>
    <message>
        <source>{stroke} is {percent}% too fast.</source>
        <translation>{stroke} va un {percent}% más deprisa de lo debido.</translation>
    </message>
    <message>
        <source>You press {percent}% too hard in {stroke}.</source>
        <translation>Aprieta un {percent}% de más en {stroke}.</translation>
    </message>
    <message>
        <source>You press {percent}% too lightly in {stroke}.</source>
        <translation>Aprieta un {percent}% de menos en {stroke}.</translation>
    </message>
    <message>
        <source>You wait {seconds:.1f} s too long before {stroke}.</source>
        <translation>Espera {seconds:.1f} s de más antes de empezar {stroke}.</translation>
    </message>
    <message>
        <source>They wait {seconds:.1f} s longer before {stroke}.</source>
        <translation>En la original se espera {seconds:.1f} s más antes de empezar {stroke}.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too large.</source>
        <translation>La suya es un {percent}% más grande de lo debido.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too small.</source>
        <translation>La suya es un {percent}% más pequeña de lo debido.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too wide for its height.</source>
        <translation>La suya es un {percent}% demasiado ancha para su altura.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too narrow for its height.</source>
        <translation>La suya es un {percent}% demasiado estrecha para su altura.</translation>
    </message>
    <message>
        <source>Yours runs uphill more than theirs.</source>
        <translation>La suya sube más que la original.</translation>
    </message>
    <message>
        <source>Yours runs downhill more than theirs.</source>
        <translation>La suya baja más que la original.</translation>
    </message>
    <message>
        <source>the whole signature</source>
        <translation>toda la firma</translation>
    </message>
    <message>
        <source>the first stroke</source>
        <translation>el primer trazo</translation>
    </message>
    <message>
        <source>the second stroke</source>
        <translation>el segundo trazo</translation>
    </message>
    <message>
        <source>the third stroke</source>
        <translation>el tercer trazo</translation>
    </message>
    <message>
        <source>the fourth stroke</source>
        <translation>el cuarto trazo</translation>
    </message>
    <message>
        <source>the fifth stroke</source>
        <translation>el quinto trazo</translation>
    </message>
    <message>
        <source>stroke {n}</source>
        <translation>el trazo {n}</translation>
    </message>
    <message>
        <source>far right</source>
        <translation>a la derecha</translation>
    </message>
    <message>
        <source>far left</source>
        <translation>a la izquierda</translation>
    </message>
    <message>
        <source>high</source>
        <translation>arriba</translation>
    </message>
    <message>
        <source>low</source>
        <translation>abajo</translation>
    </message>
</context>
<context>
    <name>signer</name>
    <message>
        <source>Use your finger.</source>
        <translation>Use el dedo.</translation>
    </message>
    <message>
        <source>Use the mouse.</source>
        <translation>Use el ratón.</translation>
    </message>
    <message>
        <source>No ink shows.</source>
        <translation>No se verá la tinta.</translation>
    </message>
    <message>
        <source>Get used to the pen: sign in the box, then press Done.</source>
        <translation>Pruebe el lápiz: firme en el recuadro y pulse Listo.</translation>
    </message>
    <message>
        <source>Get used to the pen: sign, then press Done. No ink shows.</source>
        <translation>Pruebe el lápiz: firme y pulse Listo. No se verá la tinta.</translation>
    </message>
    <message>
        <source>Sign in the box as you usually do, then press Done.</source>
        <translation>Firme en el recuadro como de costumbre y pulse Listo.</translation>
    </message>
    <message>
        <source>Sign as you usually do, then press Done. No ink shows.</source>
        <translation>Firme como de costumbre y pulse Listo. No se verá la tinta.</translation>
    </message>
    <message>
        <source>Practice {n} of at most {total}</source>
        <translation>Práctica {n} de un máximo de {total}</translation>
    </message>
    <message>
        <source>Practice {n} of {total}</source>
        <translation>Práctica {n} de {total}</translation>
    </message>
    <message>
        <source>Warm-up {n} of {total}</source>
        <translation>Calentamiento {n} de {total}</translation>
    </message>
    <message>
        <source>{n} of {total}</source>
        <translation>{n} de {total}</translation>
    </message>
    <message>
        <source>Sign your own signature, then press Done.</source>
        <translation>Haga su propia firma y pulse Listo.</translation>
    </message>
    <message>
        <source>Sign as you imagine this person does, then press Done.</source>
        <translation>Firme como imagina que firma esta persona y pulse Listo.</translation>
    </message>
    <message>
        <source>Copy the picture and learn it: it will be taken away.</source>
        <translation>Copie la imagen y memorícela: luego desaparecerá.</translation>
    </message>
    <message>
        <source>Write their signature from memory, then press Done.</source>
        <translation>Escriba esa firma de memoria y pulse Listo.</translation>
    </message>
    <message>
        <source>Trace the sheet that the operator prints ({keys}).</source>
        <translation>Calque la hoja que imprima el responsable ({keys}).</translation>
    </message>
    <message>
        <source>Trace the signature in the box, then press Done.</source>
        <translation>Calque la firma del recuadro y pulse Listo.</translation>
    </message>
    <message>
        <source>Bring the cursor to the dot, touch down, and follow it.</source>
        <translation>Lleve el cursor al punto, apoye el lápiz y sígalo.</translation>
    </message>
    <message>
        <source>Press on the dot, and follow it as it moves.</source>
        <translation>Pulse sobre el punto y sígalo mientras se mueve.</translation>
    </message>
    <message>
        <source>Put the pen on the dot, and follow it as it moves.</source>
        <translation>Apoye el lápiz en el punto y sígalo mientras se mueve.</translation>
    </message>
    <message>
        <source>Watch how it is written, imitate it, then press Done.</source>
        <translation>Observe cómo se escribe, imítela y pulse Listo.</translation>
    </message>
</context>
<context>
    <name>tracing_sheet</name>
    <message>
        <source>Print at actual size (100%): the bar below must measure {length} mm.
Tape the sheet to the tablet, so that the signature lies in the writing box.
It shows a participant&apos;s signature. Shred it after use.</source>
        <translation>Imprima a tamaño real (100%): la barra de abajo debe medir {length} mm.
Fije la hoja a la tableta de modo que la firma quede en el recuadro.
Muestra la firma de un participante. Destrúyala después de usarla.</translation>
    </message>
    <message>
        <source>This signature is not at its true size.</source>
        <translation>Esta firma no está a tamaño real.</translation>
    </message>
</context>
</TS>
