<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="buildings" tilewidth="16" tileheight="16" tilecount="480" columns="24">
 <image source="buildings.png" width="384" height="320"/>
 <tile id="234">
  <animation>
   <frame tileid="234" duration="80"/>
   <frame tileid="235" duration="80"/>
   <frame tileid="236" duration="80"/>
   <frame tileid="237" duration="80"/>
  </animation>
 </tile>
 <tile id="252">
  <animation>
   <frame tileid="252" duration="160"/>
   <frame tileid="255" duration="160"/>
   <frame tileid="258" duration="160"/>
   <frame tileid="261" duration="160"/>
  </animation>
 </tile>
 <tile id="253">
  <animation>
   <frame tileid="253" duration="160"/>
   <frame tileid="256" duration="160"/>
   <frame tileid="259" duration="160"/>
   <frame tileid="262" duration="160"/>
  </animation>
 </tile>
 <tile id="254">
  <animation>
   <frame tileid="254" duration="160"/>
   <frame tileid="257" duration="160"/>
   <frame tileid="260" duration="160"/>
   <frame tileid="263" duration="160"/>
  </animation>
 </tile>
 <tile id="276">
  <animation>
   <frame tileid="276" duration="160"/>
   <frame tileid="279" duration="160"/>
   <frame tileid="282" duration="160"/>
   <frame tileid="285" duration="160"/>
  </animation>
 </tile>
 <tile id="277">
  <animation>
   <frame tileid="277" duration="160"/>
   <frame tileid="280" duration="160"/>
   <frame tileid="283" duration="160"/>
   <frame tileid="286" duration="160"/>
  </animation>
 </tile>
 <tile id="278">
  <animation>
   <frame tileid="278" duration="160"/>
   <frame tileid="281" duration="160"/>
   <frame tileid="284" duration="160"/>
   <frame tileid="287" duration="160"/>
  </animation>
 </tile>
 <tile id="300">
  <animation>
   <frame tileid="300" duration="160"/>
   <frame tileid="303" duration="160"/>
   <frame tileid="306" duration="160"/>
   <frame tileid="309" duration="160"/>
  </animation>
 </tile>
 <tile id="301">
  <animation>
   <frame tileid="301" duration="160"/>
   <frame tileid="304" duration="160"/>
   <frame tileid="307" duration="160"/>
   <frame tileid="310" duration="160"/>
  </animation>
 </tile>
 <tile id="302">
  <animation>
   <frame tileid="302" duration="160"/>
   <frame tileid="305" duration="160"/>
   <frame tileid="308" duration="160"/>
   <frame tileid="311" duration="160"/>
  </animation>
 </tile>
 <tile id="323">
  <animation>
   <frame tileid="323" duration="160"/>
   <frame tileid="324" duration="160"/>
   <frame tileid="325" duration="160"/>
   <frame tileid="326" duration="160"/>
  </animation>
 </tile>
 <tile id="336">
  <animation>
   <frame tileid="336" duration="160"/>
   <frame tileid="337" duration="160"/>
   <frame tileid="338" duration="160"/>
   <frame tileid="339" duration="160"/>
  </animation>
 </tile>
 <tile id="340">
  <animation>
   <frame tileid="340" duration="80"/>
   <frame tileid="341" duration="80"/>
   <frame tileid="342" duration="80"/>
   <frame tileid="343" duration="80"/>
  </animation>
 </tile>
 <tile id="347">
  <animation>
   <frame tileid="347" duration="160"/>
   <frame tileid="348" duration="160"/>
   <frame tileid="349" duration="160"/>
   <frame tileid="350" duration="160"/>
  </animation>
 </tile>
 <tile id="360">
  <animation>
   <frame tileid="360" duration="160"/>
   <frame tileid="361" duration="160"/>
   <frame tileid="362" duration="160"/>
   <frame tileid="363" duration="160"/>
  </animation>
 </tile>
 <tile id="388">
  <animation>
   <frame tileid="388" duration="80"/>
   <frame tileid="390" duration="80"/>
   <frame tileid="392" duration="80"/>
   <frame tileid="394" duration="80"/>
  </animation>
 </tile>
 <tile id="389">
  <animation>
   <frame tileid="389" duration="80"/>
   <frame tileid="391" duration="80"/>
   <frame tileid="393" duration="80"/>
   <frame tileid="395" duration="80"/>
  </animation>
 </tile>
 <tile id="410">
  <animation>
   <frame tileid="410" duration="160"/>
   <frame tileid="412" duration="160"/>
   <frame tileid="414" duration="160"/>
   <frame tileid="416" duration="160"/>
  </animation>
 </tile>
 <tile id="411">
  <animation>
   <frame tileid="411" duration="160"/>
   <frame tileid="413" duration="160"/>
   <frame tileid="415" duration="160"/>
   <frame tileid="417" duration="160"/>
  </animation>
 </tile>
 <tile id="424">
  <animation>
   <frame tileid="424" duration="160"/>
   <frame tileid="426" duration="160"/>
   <frame tileid="428" duration="160"/>
   <frame tileid="430" duration="160"/>
  </animation>
 </tile>
 <tile id="425">
  <animation>
   <frame tileid="425" duration="160"/>
   <frame tileid="427" duration="160"/>
   <frame tileid="429" duration="160"/>
   <frame tileid="431" duration="160"/>
  </animation>
 </tile>
 <tile id="434">
  <animation>
   <frame tileid="434" duration="160"/>
   <frame tileid="436" duration="160"/>
   <frame tileid="438" duration="160"/>
   <frame tileid="440" duration="160"/>
  </animation>
 </tile>
 <tile id="435">
  <animation>
   <frame tileid="435" duration="160"/>
   <frame tileid="437" duration="160"/>
   <frame tileid="439" duration="160"/>
   <frame tileid="441" duration="160"/>
  </animation>
 </tile>
</tileset>
