<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="tr">
<context>
    <name>ConsentScreen</name>
    <message>
        <source>My signatures may be recorded for this study.</source>
        <translation>İmzalarım bu çalışma için kaydedilebilir.</translation>
    </message>
    <message>
        <source>My signature may be shown to participants who will imitate it.</source>
        <translation>İmzam, onu taklit edecek katılımcılara gösterilebilir.</translation>
    </message>
    <message>
        <source>My signatures may be shared with other researchers.</source>
        <translation>İmzalarım başka araştırmacılarla paylaşılabilir.</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Devam</translation>
    </message>
    <message>
        <source>No, thank you</source>
        <translation>Hayır, teşekkürler</translation>
    </message>
    <message>
        <source>Please read this, and tick what you agree to.</source>
        <translation>Lütfen okuyun ve kabul ettiklerinizi işaretleyin.</translation>
    </message>
</context>
<context>
    <name>DepartureView</name>
    <message>
        <source>The last try, red where it departs</source>
        <translation>Son deneme; sapan yerler kırmızı</translation>
    </message>
</context>
<context>
    <name>Enrolling</name>
    <message>
        <source>This kiosk will record how you sign: the shape, speed and pressure of {count} signatures. It keeps them encrypted, and uses them only to recognise you here. Each later signature is kept for {days} days, and a rough outline of it for longer, to stop copies. Staff can look at them, and will erase them all whenever you ask.</source>
        <translation>Bu terminal nasıl imza attığınızı kaydedecek: {count} imzanın biçimini, hızını ve basıncını. Bunları şifreli saklar ve yalnızca sizi burada tanımak için kullanır. Sonraki her imza {days} gün, kaba bir taslağı ise kopyaları önlemek için daha uzun süre saklanır. Görevliler bunları görebilir ve istediğiniz an hepsini siler.</translation>
    </message>
    <message>
        <source>May we record your signature?</source>
        <translation>İmzanızı kaydedebilir miyiz?</translation>
    </message>
    <message>
        <source>No, thank you</source>
        <translation>Hayır, teşekkürler</translation>
    </message>
    <message>
        <source>I agree</source>
        <translation>Kabul ediyorum</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Hizmet dışı</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translation>Teşekkürler</translation>
    </message>
    <message>
        <source>The staff will finish.</source>
        <translation>Kalanını görevli tamamlayacak.</translation>
    </message>
    <message>
        <source>That one could not be used. Please write your whole signature.</source>
        <translation>Bu imza kullanılamadı. Lütfen imzanızın tamamını atın.</translation>
    </message>
    <message>
        <source>One was unlike the others, so we need one more.</source>
        <translation>Biri diğerlerinden farklıydı; bir imza daha gerekiyor.</translation>
    </message>
    <message>
        <source>Please sign as you usually do: {number} of {count}</source>
        <translation>Lütfen her zamanki gibi imzalayın: {number} / {count}</translation>
    </message>
</context>
<context>
    <name>FeedbackCard</name>
    <message>
        <source>Goal: {goal}</source>
        <translation>Hedef: {goal}</translation>
    </message>
    <message>
        <source>Similarity –</source>
        <translation>Benzerlik –</translation>
    </message>
    <message>
        <source>After each try you will see here how near it came.</source>
        <translation>Her denemeden sonra ne kadar yaklaştığınızı burada göreceksiniz.</translation>
    </message>
    <message>
        <source>Similarity {n}</source>
        <translation>Benzerlik {n}</translation>
    </message>
    <message>
        <source>Their own signatures: at least {low}</source>
        <translation>Gerçek imzalar: en az {low}</translation>
    </message>
    <message>
        <source>Red is where yours departs</source>
        <translation>Kırmızı yerlerde sizinki sapıyor</translation>
    </message>
    <message>
        <source>Grey marks a stray touch or a pause, which did not count</source>
        <translation>Gri işaretler, sayılmayan bir kazara dokunuşu ya da duraklamayı gösterir</translation>
    </message>
    <message>
        <source>As close as their own signatures.</source>
        <translation>Gerçek imzalar kadar yakın.</translation>
    </message>
    <message>
        <source>No one thing stands out. Try it again.</source>
        <translation>Göze çarpan tek bir şey yok. Yeniden deneyin.</translation>
    </message>
</context>
<context>
    <name>IdScreen</name>
    <message>
        <source>Your id</source>
        <translation>Kimlik numaranız</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>İleri</translation>
    </message>
    <message>
        <source>Enter your id, or scan your badge.</source>
        <translation>Kimlik numaranızı girin veya kartınızı okutun.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Sil</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>Görevli</translation>
    </message>
</context>
<context>
    <name>InstrumentNotice</name>
    <message>
        <source>That was not recorded. Please write with the pen.</source>
        <translation>Bu kaydedilmedi. Lütfen kalemle yazın.</translation>
    </message>
    <message>
        <source>That was not recorded. Please write with your finger.</source>
        <translation>Bu kaydedilmedi. Lütfen parmağınızla yazın.</translation>
    </message>
    <message>
        <source>That was not recorded. Please write with the mouse.</source>
        <translation>Bu kaydedilmedi. Lütfen fareyle yazın.</translation>
    </message>
    <message>
        <source>If you did, call the operator, who can allow it with {keys}.</source>
        <translation>Öyle yaptıysanız görevliyi çağırın. Görevli buna {keys} ile izin verebilir.</translation>
    </message>
</context>
<context>
    <name>KioskWindow</name>
    <message>
        <source>One moment, please</source>
        <translation>Bir dakika lütfen</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Hizmet dışı</translation>
    </message>
    <message>
        <source>Please see the staff.</source>
        <translation>Lütfen görevliye başvurun.</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>Görevli</translation>
    </message>
</context>
<context>
    <name>PenCheck</name>
    <message>
        <source>Record in pixels</source>
        <translation>Piksel olarak kaydet</translation>
    </message>
    <message>
        <source>Skip the check</source>
        <translation>Denetimi atla</translation>
    </message>
    <message>
        <source>Pen check: tap the cross with the pen.</source>
        <translation>Kalem denetimi: kalemle artı işaretine dokunun.</translation>
    </message>
    <message>
        <source>Lay the calibration sheet on the tablet, and tap mark {n}.</source>
        <translation>Kalibrasyon kâğıdını tabletin üzerine koyun ve {n} numaralı işarete dokunun.</translation>
    </message>
    <message>
        <source>The displays have changed since the tablet was calibrated. Until it is calibrated again, signatures are recorded in pixels.</source>
        <translation>Tablet kalibre edildikten sonra ekranlar değişti. Yeniden kalibre edilene kadar imzalar piksel olarak kaydedilir.</translation>
    </message>
    <message>
        <source>It may lie anywhere. If you have no sheet, skip the check.</source>
        <translation>Kâğıt herhangi bir yerde durabilir. Kâğıdınız yoksa denetimi atlayın.</translation>
    </message>
    <message>
        <source>Lay the measured box on the tablet, and tap its top left corner.</source>
        <translation>Ölçülen kutuyu tabletin üzerine koyun ve sol üst köşesine dokunun.</translation>
    </message>
    <message>
        <source>Now tap its top right corner.</source>
        <translation>Şimdi sağ üst köşesine dokunun.</translation>
    </message>
    <message>
        <source>Now tap its bottom right corner.</source>
        <translation>Şimdi sağ alt köşesine dokunun.</translation>
    </message>
    <message>
        <source>It is {width:g} × {height:g} mm, and may lie anywhere. If you do not have it, skip the check.</source>
        <translation>Kutu {width:g} × {height:g} mm boyutundadır ve herhangi bir yerde durabilir. Yanınızda yoksa denetimi atlayın.</translation>
    </message>
    <message>
        <source>That arrived as a mouse or a finger. If it was the pen, see the Tablet page.</source>
        <translation>Fare veya parmak algılandı. Kalem kullandıysanız Tablet sayfasına bakın.</translation>
    </message>
    <message>
        <source>That missed. If it keeps missing, map the tablet to this display.</source>
        <translation>İsabet etmedi. Yine olmazsa tableti bu ekrana eşleyin.</translation>
    </message>
    <message>
        <source>The calibration is {off:.0f} mm off. Try again, or calibrate anew.</source>
        <translation>Kalibrasyon {off:.0f} mm sapıyor. Yeniden deneyin veya baştan kalibre edin.</translation>
    </message>
</context>
<context>
    <name>PictureView</name>
    <message>
        <source>Picture of the signature</source>
        <translation>İmzanın resmi</translation>
    </message>
</context>
<context>
    <name>PlaybackView</name>
    <message>
        <source>Playback of the signature</source>
        <translation>İmzanın canlandırması</translation>
    </message>
</context>
<context>
    <name>PlayerControls</name>
    <message>
        <source>Play</source>
        <translation>Oynat</translation>
    </message>
    <message>
        <source>Previous stroke</source>
        <translation>Önceki çizgi</translation>
    </message>
    <message>
        <source>Next stroke</source>
        <translation>Sonraki çizgi</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>Yinele</translation>
    </message>
    <message>
        <source>In-air path</source>
        <translation>Havadaki yol</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>Konum</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>Hız</translation>
    </message>
    <message>
        <source>{seconds:.2f} s</source>
        <translation>{seconds:.2f} sn</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Duraklat</translation>
    </message>
</context>
<context>
    <name>SigningScreen</name>
    <message>
        <source>The ink fades as you write, to keep it from onlookers.</source>
        <translation>Başkaları görmesin diye mürekkep siz yazdıkça silinir.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>İptal</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Temizle</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Tamam</translation>
    </message>
    <message>
        <source>Please use the pen.</source>
        <translation>Lütfen kalemi kullanın.</translation>
    </message>
</context>
<context>
    <name>SimilarityBar</name>
    <message>
        <source>Similarity</source>
        <translation>Benzerlik</translation>
    </message>
</context>
<context>
    <name>Sitting</name>
    <message>
        <source>One moment, please.</source>
        <translation>Bir dakika lütfen.</translation>
    </message>
    <message>
        <source>Thank you. That is all for today.</source>
        <translation>Teşekkürler. Bugünlük bu kadar.</translation>
    </message>
    <message>
        <source>You have reached the goal. Go on when you are ready.</source>
        <translation>Hedefe ulaştınız. Hazır olduğunuzda devam edin.</translation>
    </message>
    <message>
        <source>That was the last try. Go on when you are ready.</source>
        <translation>Bu son denemeydi. Hazır olduğunuzda devam edin.</translation>
    </message>
    <message>
        <source>Learn this picture. It is taken away when you go on.</source>
        <translation>Bu resmi ezberleyin. Devam ettiğinizde kaldırılacak.</translation>
    </message>
    <message>
        <source>Please call the operator, who closes this screen with {keys}.</source>
        <translation>Lütfen görevliyi çağırın. Görevli bu ekranı {keys} ile kapatır.</translation>
    </message>
    <message>
        <source>This is not saved yet. Please call the operator.</source>
        <translation>Henüz kaydedilmedi. Lütfen görevliyi çağırın.</translation>
    </message>
    <message>
        <source>We cannot go on just now.</source>
        <translation>Şu anda devam edemiyoruz.</translation>
    </message>
    <message>
        <source>The displays changed, so signing stopped. Resume it to check the pen.</source>
        <translation>Ekranlar değiştiği için oturum durdu. Kalemi denetlemek için oturumu sürdürün.</translation>
    </message>
</context>
<context>
    <name>TargetPanel</name>
    <message>
        <source>See another of theirs</source>
        <translation>Başka bir imzasını gör</translation>
    </message>
    <message>
        <source>Another of theirs: {n} of {total}</source>
        <translation>Başka bir imzası: {n} / {total}</translation>
    </message>
    <message>
        <source>Theirs in dark ink, and your try in orange</source>
        <translation>Asıl imza koyu renkte, sizin denemeniz turuncu</translation>
    </message>
    <message>
        <source>Their name</source>
        <translation>Kişinin adı</translation>
    </message>
    <message>
        <source>The one to imitate</source>
        <translation>Taklit edilecek imza</translation>
    </message>
</context>
<context>
    <name>Verifying</name>
    <message>
        <source>Please sign on the line.</source>
        <translation>Lütfen çizginin üzerine imza atın.</translation>
    </message>
    <message>
        <source>Please sign again, as you usually do.</source>
        <translation>Lütfen her zamanki gibi yeniden imzalayın.</translation>
    </message>
    <message>
        <source>When you have a minute, please ask the staff to take a few more signatures. You will then be recognised more easily.</source>
        <translation>Vaktiniz olduğunda görevliden birkaç imza daha almasını isteyin. Böylece daha kolay tanınırsınız.</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>Kabul edildi</translation>
    </message>
    <message>
        <source>Thank you.</source>
        <translation>Teşekkürler.</translation>
    </message>
    <message>
        <source>Please sign again</source>
        <translation>Lütfen yeniden imzalayın</translation>
    </message>
    <message>
        <source>Please see the staff</source>
        <translation>Lütfen görevliye başvurun</translation>
    </message>
    <message>
        <source>They will help you.</source>
        <translation>Size yardımcı olacak.</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Hizmet dışı</translation>
    </message>
    <message>
        <source>Please see the staff.</source>
        <translation>Lütfen görevliye başvurun.</translation>
    </message>
</context>
<context>
    <name>VisitRun</name>
    <message>
        <source>We go on in {seconds} s.</source>
        <translation>{seconds} sn sonra devam ediyoruz.</translation>
    </message>
    <message>
        <source>Rest your hand.</source>
        <translation>Elinizi dinlendirin.</translation>
    </message>
</context>
<context>
    <name>WritingScreen</name>
    <message>
        <source>Clear</source>
        <translation>Temizle</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Tamam</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>Devam</translation>
    </message>
    <message>
        <source>Enough practice</source>
        <translation>Bu kadar yeter</translation>
    </message>
</context>
<context>
    <name>advice</name>
    <message>
        <source>left</source>
        <translation>sol</translation>
    </message>
    <message>
        <source>middle</source>
        <translation>orta</translation>
    </message>
    <message>
        <source>right</source>
        <translation>sağ</translation>
    </message>
    <message>
        <source>That is too little, or too long, to compare.</source>
        <translation>Karşılaştırmak için çok kısa ya da çok uzun.</translation>
    </message>
    <message>
        <source>{stroke} sits too {way}.</source>
        <translation>{stroke} fazla {way} duruyor.</translation>
    </message>
    <message>
        <source>{stroke} takes another path than theirs.</source>
        <translation>{stroke} aslından farklı bir yol izliyor.</translation>
    </message>
    <message>
        <source>You lifted the pen in {stroke}; they did not.</source>
        <translation>{stroke} sırasında kalemi kaldırdınız; asıl imzada kalem kalkmıyor.</translation>
    </message>
    <message>
        <source>They lifted the pen after {stroke}; you did not.</source>
        <translation>{stroke} bitince imza sahibi kalemi kaldırıyor; siz kaldırmadınız.</translation>
    </message>
    <message>
        <source>You added a stroke next to {stroke}.</source>
        <translation>{stroke} yanına fazladan bir çizgi eklediniz.</translation>
    </message>
    <message>
        <source>You left out {stroke}.</source>
        <translation>{stroke} eksik.</translation>
    </message>
    <message>
        <source>The {third} part differs most from the picture.</source>
        <translation>Resimden en çok {third} kısım farklı.</translation>
    </message>
    <message>
        <source>{stroke} is {percent}% too slow.</source>
        <translation>{stroke} %{percent} fazla yavaş.</translation>
    </message>
    <message>
        <source>{stroke} is {percent}% too fast.</source>
        <translation>{stroke} %{percent} fazla hızlı.</translation>
    </message>
    <message>
        <source>You press {percent}% too hard in {stroke}.</source>
        <translation>{stroke} sırasında %{percent} fazla bastırıyorsunuz.</translation>
    </message>
    <message>
        <source>You press {percent}% too lightly in {stroke}.</source>
        <translation>{stroke} sırasında %{percent} az bastırıyorsunuz.</translation>
    </message>
    <message>
        <source>You wait {seconds:.1f} s too long before {stroke}.</source>
        <translation>{stroke} öncesinde {seconds:.1f} sn fazla bekliyorsunuz.</translation>
    </message>
    <message>
        <source>They wait {seconds:.1f} s longer before {stroke}.</source>
        <translation>{stroke} öncesinde imza sahibi {seconds:.1f} sn daha uzun bekliyor.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too large.</source>
        <translation>Sizinki %{percent} fazla büyük.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too small.</source>
        <translation>Sizinki %{percent} fazla küçük.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too wide for its height.</source>
        <translation>Sizinki yüksekliğine göre %{percent} fazla geniş.</translation>
    </message>
    <message>
        <source>Yours is {percent}% too narrow for its height.</source>
        <translation>Sizinki yüksekliğine göre %{percent} fazla dar.</translation>
    </message>
    <message>
        <source>Yours runs uphill more than theirs.</source>
        <translation>Sizinki aslından daha çok yukarı eğimli.</translation>
    </message>
    <message>
        <source>Yours runs downhill more than theirs.</source>
        <translation>Sizinki aslından daha çok aşağı eğimli.</translation>
    </message>
    <message>
        <source>the whole signature</source>
        <translation>tüm imza</translation>
    </message>
    <message>
        <source>the first stroke</source>
        <translation>1. çizgi</translation>
    </message>
    <message>
        <source>the second stroke</source>
        <translation>2. çizgi</translation>
    </message>
    <message>
        <source>the third stroke</source>
        <translation>3. çizgi</translation>
    </message>
    <message>
        <source>the fourth stroke</source>
        <translation>4. çizgi</translation>
    </message>
    <message>
        <source>the fifth stroke</source>
        <translation>5. çizgi</translation>
    </message>
    <message>
        <source>stroke {n}</source>
        <translation>{n}. çizgi</translation>
    </message>
    <message>
        <source>far right</source>
        <translation>sağda</translation>
    </message>
    <message>
        <source>far left</source>
        <translation>solda</translation>
    </message>
    <message>
        <source>high</source>
        <translation>yukarıda</translation>
    </message>
    <message>
        <source>low</source>
        <translation>aşağıda</translation>
    </message>
</context>
<context>
    <name>signer</name>
    <message>
        <source>Use your finger.</source>
        <translation>Parmağınızı kullanın.</translation>
    </message>
    <message>
        <source>Use the mouse.</source>
        <translation>Fareyi kullanın.</translation>
    </message>
    <message>
        <source>No ink shows.</source>
        <translation>Mürekkep görünmez.</translation>
    </message>
    <message>
        <source>Get used to the pen: sign in the box, then press Done.</source>
        <translation>Kaleme alışın: kutuya imza atın, sonra Tamam’a basın.</translation>
    </message>
    <message>
        <source>Get used to the pen: sign, then press Done. No ink shows.</source>
        <translation>Kaleme alışın: imza atın, sonra Tamam’a basın. Mürekkep görünmez.</translation>
    </message>
    <message>
        <source>Sign in the box as you usually do, then press Done.</source>
        <translation>Kutuya her zamanki gibi imza atın, sonra Tamam’a basın.</translation>
    </message>
    <message>
        <source>Sign as you usually do, then press Done. No ink shows.</source>
        <translation>Her zamanki gibi imza atın, sonra Tamam’a basın. Mürekkep görünmez.</translation>
    </message>
    <message>
        <source>Practice {n} of at most {total}</source>
        <translation>Alıştırma {n} / en çok {total}</translation>
    </message>
    <message>
        <source>Practice {n} of {total}</source>
        <translation>Alıştırma {n} / {total}</translation>
    </message>
    <message>
        <source>Warm-up {n} of {total}</source>
        <translation>Isınma {n} / {total}</translation>
    </message>
    <message>
        <source>{n} of {total}</source>
        <translation>{n} / {total}</translation>
    </message>
    <message>
        <source>Sign your own signature, then press Done.</source>
        <translation>Kendi imzanızı atın, sonra Tamam’a basın.</translation>
    </message>
    <message>
        <source>Sign as you imagine this person does, then press Done.</source>
        <translation>Bu kişinin imzasını tahmin ederek atın, sonra Tamam’a basın.</translation>
    </message>
    <message>
        <source>Copy the picture and learn it: it will be taken away.</source>
        <translation>Resmi kopyalayın ve ezberleyin: sonra kaldırılacak.</translation>
    </message>
    <message>
        <source>Write their signature from memory, then press Done.</source>
        <translation>İmzayı ezberden atın, sonra Tamam’a basın.</translation>
    </message>
    <message>
        <source>Trace the sheet that the operator prints ({keys}).</source>
        <translation>Görevlinin yazdırdığı kâğıdın üzerinden geçin ({keys}).</translation>
    </message>
    <message>
        <source>Trace the signature in the box, then press Done.</source>
        <translation>Kutudaki imzanın üzerinden geçin, sonra Tamam’a basın.</translation>
    </message>
    <message>
        <source>Bring the cursor to the dot, touch down, and follow it.</source>
        <translation>İmleci noktaya getirin, kalemi değdirin ve noktayı izleyin.</translation>
    </message>
    <message>
        <source>Press on the dot, and follow it as it moves.</source>
        <translation>Noktaya basın ve hareket ettikçe izleyin.</translation>
    </message>
    <message>
        <source>Put the pen on the dot, and follow it as it moves.</source>
        <translation>Kalemi noktaya koyun ve hareket ettikçe izleyin.</translation>
    </message>
    <message>
        <source>Watch how it is written, imitate it, then press Done.</source>
        <translation>Nasıl atıldığını izleyin, taklit edin, sonra Tamam’a basın.</translation>
    </message>
</context>
<context>
    <name>tracing_sheet</name>
    <message>
        <source>Print at actual size (100%): the bar below must measure {length} mm.
Tape the sheet to the tablet, so that the signature lies in the writing box.
It shows a participant&apos;s signature. Shred it after use.</source>
        <translation>Gerçek boyutta (%100) yazdırın: aşağıdaki çubuk {length} mm olmalı.
Kâğıdı, imza yazı kutusuna gelecek biçimde tablete bantlayın.
Bir katılımcının imzasını gösterir. Kullandıktan sonra imha edin.</translation>
    </message>
    <message>
        <source>This signature is not at its true size.</source>
        <translation>Bu imza gerçek boyutunda değil.</translation>
    </message>
</context>
</TS>
